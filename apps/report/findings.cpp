#include "apps/report/findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "apps/output/words.hpp"
#include "core/game/chart_spelling.hpp"
#include "core/input_error.hpp"

namespace pitboss {
namespace {

TotalByUpcard totals_in(const Json& totals) {
  return totals.is_array() ? totals.get<TotalByUpcard>()
                           : for_every_upcard(totals.get<std::uint8_t>());
}

}  // namespace

std::optional<std::string> Findings::option(const std::string& flag) const {
  if (!fields.contains("options") || !fields.at("options").contains(flag)) return std::nullopt;
  return fields.at("options").at(flag).get<std::string>();
}

double number(const Json& value) { return value.is_null() ? NAN : value.get<double>(); }

double number(const Json& object, const std::string& field) { return number(object.at(field)); }

// Fewer sessions than batches leave some empty. An entry that does not say is taken to have all.
double reach_of(const Json& entry, double standard_error) {
  constexpr std::uint64_t kAll = kBatches;
  const std::uint64_t batches =
      entry.contains("sessions") ? entry.at("sessions").get<std::uint64_t>() : kAll;
  return reach_of_95(std::min(batches, kAll)) * standard_error;
}

double reach_of_field(const Json& entry, const std::string& field) {
  return reach_of(entry, number(entry, field + "_se"));
}

Strategy strategy_in(const Json& entry) {
  const Json& strategy = entry.at("strategy");
  if (strategy.contains("rows")) {
    return NamedChart{strategy.at("chart"), chart_in(strategy.at("rows"))};
  }
  return Thresholds{totals_in(strategy.at("hard")), totals_in(strategy.at("soft"))};
}

Estimate estimate_in(const Json& entry) {
  return {.sessions = entry.at("sessions"),
          .rounds = entry.at("rounds"),
          .mean = number(entry, "mean"),
          .mean_se = number(entry, "mean_se"),
          .variance = number(entry, "variance"),
          .p_ahead = number(entry, "p_ahead"),
          .ev_per_round = number(entry, "ev_per_round"),
          .ev_per_round_se = number(entry, "ev_per_round_se")};
}

Chart chart_in(const Json& rows) {
  Chart chart;
  for (const Row row : kRows) {
    const Json& cells = rows.at(name(row));
    for (const Card upcard : kCards) {
      const auto code = parse_code(cells.at(column(upcard)).get<std::string>(), row);
      if (!code) throw InputError(fmt::format("row {} has an unknown action", name(row)));
      chart.at(row, upcard) = *code;
    }
  }
  return chart;
}

std::string describe_strategy(const Config& config) {
  const auto& given = config.strategy;
  if (!given.charts.empty()) {
    const ChartSource& source = given.charts.front();
    return describe(NamedChart{source.path.empty() ? source.name : source.path.string(), {}});
  }
  const auto first = [&](const TotalRanges& ranges) {
    return (ranges.empty() ? given.total : ranges).at(0).low;
  };
  return describe(Thresholds{first(given.hard), first(given.soft)});
}

}  // namespace pitboss
