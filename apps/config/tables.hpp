// The tables of a sweep: one for each way to choose among the alternatives of [rules] and
// [session].
#pragma once

#include <cstddef>
#include <vector>

#include "apps/config/keys.hpp"

namespace pitboss {

inline constexpr std::size_t kMaxTables = 1000;

// The same key, taking several values with | between them.
Key varying(Key key);

// Refuses too many tables, and a rule that is asked for but has an effect at none. Throws
// InputError.
void check_tables(Config& config);
// For every command but sweep. Throws InputError.
void refuse_several_tables(const Config& config);

// The config at each table, with no alternatives left. The last key varies fastest, and a table
// that repeats an earlier one is left out.
std::vector<Config> tables_of(const Config& config);
// The keys that vary in `config`, each with its value at this table, or null where it has none.
Json table_json(const Config& config, const Config& table);

}  // namespace pitboss
