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

}  // namespace pitboss::test
