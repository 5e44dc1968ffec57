// A chart as the familiar grid, coloured on a terminal unless NO_COLOR is set.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/exact/solver.hpp"

namespace pitboss {

struct ChartSection {
  std::string_view title;
  std::vector<Row> rows;
};
// The rows that have a decision under these rules.
std::vector<ChartSection> chart_sections(const Rules& rules);

// What a cell does where everything is allowed.
Action first_choice(Code code);
// "double, else hit".
std::string meaning(Code code);

// Empty where there is no choice.
std::string margin_text(const Margins& margins, Row row, Card upcard);
inline constexpr std::string_view kMarginsNote =
    "Beside each action: what it gains over the next best, in percent of a bet.";

// Whether standard output is a terminal that may be coloured.
bool wants_colour();

// Shows the play that the rules allow.
std::string chart_grid(const Rules& rules, const Chart& chart);
// With each cell's margin beside its action.
std::string chart_grid(const Rules& rules, const Chart& chart, const Margins& margins);

}  // namespace pitboss
