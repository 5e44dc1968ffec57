#include <fmt/format.h>

#include <cmath>

#include "apps/output/numbers.hpp"
#include "apps/output/words.hpp"
#include "apps/report/counting.hpp"
#include "apps/report/tell.hpp"

namespace pitboss {
namespace {

// A column for each ramp, from the last count at which all bet their least to the first at which
// all bet their most.
Table bets_table(const std::vector<Json>& ramps) {
  const Json& counts = ramps.front().at("by_count");
  const auto bets_at = [&](std::size_t row) {
    Table::Cells cells;
    for (const Json& ramp : ramps) {
      cells.push_back(dollars(number(ramp.at("by_count").at(row), "bet") * number(ramp, "bet"), 2));
    }
    return cells;
  };
  std::size_t first = 0;
  std::size_t last = counts.size() - 1;
  while (first < last && bets_at(first) == bets_at(first + 1)) ++first;
  while (first < last && bets_at(last) == bets_at(last - 1)) --last;

  Table table("l" + std::string(ramps.size(), 'r'));
  const auto add = [&](const std::string& label, Table::Cells cells) {
    cells.insert(cells.begin(), label);
    table.add(std::move(cells));
  };
  const auto add_figure = [&](const std::string& label, const auto& text) {
    Table::Cells cells;
    for (const Json& ramp : ramps) cells.push_back(text(ramp));
    add(label, std::move(cells));
  };
  add_figure("Count", [](const Json& ramp) { return ramp.at("name").get<std::string>(); });
  for (std::size_t row = first; row <= last; ++row) {
    const char* reach = row == first ? " or less" : row == last ? " or more" : "";
    add(first == last ? "any" : signed_count(counts.at(row).at("count")) + reach, bets_at(row));
  }
  add_figure("Win in 100",
             [](const Json& ramp) { return dollars(number(ramp, "win_per_100"), 2); });
  add_figure("SD of 100", [](const Json& ramp) { return dollars(number(ramp, "sd_per_100"), 2); });
  add_figure("SCORE", [](const Json& ramp) { return fixed(number(ramp, "score"), 2); });
  add_figure("Risk of ruin",
             [](const Json& ramp) { return percent(number(ramp, "risk_of_ruin"), 1); });
  return table;
}

}  // namespace

void tell_ramp(Document& document, const Findings& findings) {
  const Config& config = findings.config;
  std::vector<Json> ramps(findings.entries);
  for (std::size_t i = 0; i < ramps.size(); ++i) ramps[i] = findings.entry(i);
  const Json& best = ramps.at(0);
  document.say(describe(config.experiment));
  document.say(fmt::format("{} The bets spread from 1 to {}, at {:g} times Kelly for {}.",
                           describe_system(config), config.count.spread,
                           number(findings.fields, "kelly"), dollars(number(best, "bankroll"))));
  document.table(
      "The bets", bets_table(ramps),
      "best: in whole units. chips: in whole chips. ideal: unrounded. saved: the run's own.\n");
  document.figures("The best ramp's figures", yield_table(best));
  const std::string ramp = best.at("strategy").at("ramp");
  if (number(best, "win_per_100") > 0) {
    document.answer(fmt::format("The best ramp is {}, with a unit of {}.", ramp,
                                dollars(number(best, "bet"), 2)),
                    fmt::format("It {}. {}", describe_yield(best), describe_risk(best)));
  } else {
    document.answer("No ramp within this spread wins, so the best bet is none.",
                    fmt::format("The least bad, {}, {}.", ramp, describe_yield(best)));
  }
}

}  // namespace pitboss
