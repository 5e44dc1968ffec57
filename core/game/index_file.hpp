// Indices as CSV. docs/counting.md gives the layout.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/game/index_list.hpp"

namespace pitboss {

// Begins with lines that record the system and its convention.
std::string indices_csv(const std::vector<ListedIndex>& list, const CountingSystem& system,
                        int decks);

// Throws InputError, naming `source` and the line, for a fault or for a file that records another
// system or convention.
std::vector<ListedIndex> parse_indices(std::string_view text, const std::string& source,
                                       const CountingSystem& system, int decks);

}  // namespace pitboss
