#include "tests/support/charts.hpp"

#include <fstream>
#include <sstream>
#include <stdexcept>

#include "core/game/chart_reader.hpp"
#include "tests/support/reference.hpp"

namespace pitboss::test {

Chart published_chart(const std::string& name) {
  return parse_chart(published_chart_text(name), name, {.max_hands = kMaxHands}).chart;
}

std::string published_chart_text(const std::string& name) {
  const std::ifstream in(data_path("charts/" + name + ".csv"));
  if (!in) throw std::runtime_error("no published chart named " + name);
  std::ostringstream text;
  text << in.rdbuf();
  return text.str();
}

Chart split_and_double_everything() {
  Chart chart;
  for (const Row row : kRows) {
    for (const Card upcard : kCards) {
      chart.at(row, upcard) = row.is_pair() ? Code::split : Code::double_or_hit;
    }
  }
  return chart;
}

}  // namespace pitboss::test
