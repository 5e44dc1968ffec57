// Finds one column of the best chart, by giving each cell in turn its best code until none changes.
//
// A hand meets each row at most once. So the EV of a code is a sum, over the hands that reach the
// cell, of how often they do times what the code gains for them. The first depends only on earlier
// rows and the second only on later ones, so one sweep from the last row to the first makes every
// choice exactly.
#pragma once

#include <array>

#include "core/exact/column.hpp"

namespace pitboss::exact {

// Sets the upcard's cells, apart from the rows of pairs that may not be split.
void find_best_cells(Column& column, Card upcard, Chart& chart);

// By row: what a hand loses by the cell's next best action, or nothing if there is none.
using ColumnMargins = std::array<std::optional<double>, Row::kCount>;
ColumnMargins find_margins(Column& column, Card upcard, Chart chart);

}  // namespace pitboss::exact
