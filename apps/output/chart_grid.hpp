// A chart as the familiar grid, coloured on a terminal unless NO_COLOR is set.
#pragma once

#include <string>

#include "core/exact/solver.hpp"

namespace pitboss {

// Shows the play that the rules allow.
std::string chart_grid(const Rules& rules, const Chart& chart);
// With each cell's margin beside its action.
std::string chart_grid(const Rules& rules, const Chart& chart, const Margins& margins);

}  // namespace pitboss
