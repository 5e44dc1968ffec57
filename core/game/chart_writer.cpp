#include "core/game/chart_writer.hpp"

namespace pitboss {

std::string to_csv(const Chart& chart) {
  std::string csv = "hand";
  for (const Card upcard : kCards) csv.append(",").append(name(upcard));
  for (const Row row : kRows) {
    csv.append("\n").append(name(row));
    for (const Card upcard : kCards) csv.append(",").append(name(chart.at(row, upcard)));
  }
  return csv.append("\n");
}

}  // namespace pitboss
