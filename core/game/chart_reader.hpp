// Reads a chart from CSV as people write it. docs/charts.md lists what is accepted and refused.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/game/chart.hpp"

namespace pitboss {

struct ChartFile {
  Chart chart;
  std::vector<std::string> notes;  // sentences that say which rows were filled in, and how
};

// Throws InputError, naming `source`, rather than make a guess that changes play. The rules only
// decide which rows may be left out.
ChartFile parse_chart(std::string_view text, const std::string& source, const Rules& rules);

}  // namespace pitboss
