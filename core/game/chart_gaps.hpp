// The rows that a chart may leave out, because they have only one sensible reading.
#pragma once

#include <bitset>
#include <string>
#include <vector>

#include "core/game/chart.hpp"

namespace pitboss {

using RowSet = std::bitset<Row::kCount>;

// Fills in the rows that are not `given`, and returns sentences that say how. Throws InputError,
// naming `source`, if one of them is a real choice under these rules.
std::vector<std::string> fill_gaps(Chart& chart, RowSet given, const Rules& rules,
                                   const std::string& source);

}  // namespace pitboss
