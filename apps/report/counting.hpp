// A counter's figures, for people. An `entry` has the fields of add_yield().
#pragma once

#include <string>

#include "apps/output/table.hpp"
#include "apps/report/findings.hpp"

namespace pitboss {

// A sentence on the system and its convention.
std::string describe_system(const Config& config);
// That, and a sentence on the bets that lacks its full stop.
std::string describe_betting(const Config& config);
// Whole sentences on the system, the bets and the indices.
std::string describe_count(const Config& config);

// "wins $1.80 ± 0.03 in 100 rounds, for a SCORE of 15.3 (14.8 to 15.8)".
std::string describe_yield(const Json& entry);
// A whole sentence.
std::string describe_risk(const Json& entry);

Table yield_table(const Json& entry);
// The rarest counts at each end share a row.
Table by_count_table(const Config& config, const Json& entry);

// "+3", "0", "-1".
std::string signed_count(int count);

}  // namespace pitboss
