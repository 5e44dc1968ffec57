#include "apps/output/count_json.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/game/count_systems.hpp"
#include "core/game/ramp.hpp"
#include "core/input_error.hpp"
#include "search/soundness.hpp"

namespace pitboss {
namespace {

constexpr std::array<std::pair<const char*, Int128 CountSums::*>, 3> kSums = {
    {{"rounds", &CountSums::rounds},
     {"points", &CountSums::points},
     {"points_squared", &CountSums::points_squared}}};

Json by_count_json(const CountSample& sample, const CountLevels& levels, const ByLevel& units) {
  const CountProfile profile = sample.profile();
  Json rows = Json::array();
  for (int level = 0; level < CountLevels::kCount; ++level) {
    if (profile.rounds[level] == 0) continue;
    const Jackknife ev =
        sample.measure([level](const CountProfile& part) { return part.ev(level); });
    rows.push_back({{"count", levels.count_at(level)},
                    {"frequency", profile.rounds[level] / profile.all_rounds()},
                    {"ev", ev.value()},
                    {"ev_se", ev.standard_error()},
                    {"variance", profile.variance(level)},
                    {"bet", units[level]}});
  }
  return rows;
}

}  // namespace

void add_counter(Json& entry, const Counter& counter, const Rules& rules) {
  entry["strategy"]["system"] = system_name(counter.system.tags);
  entry["strategy"]["ramp"] = ramp_text(ramp_of(counter.bets, {counter.system, rules.decks}));
}

void add_yield(Json& entry, const CountSample& sample, const CountLevels& levels,
               const Wagers& wagers) {
  const auto measure = [&](const auto& figure) {
    return sample.measure([&](const CountProfile& profile) {
      return std::invoke(figure, Yield(profile, wagers.units));
    });
  };
  const auto add = [&](const std::string& field, const auto& figure) {
    const Jackknife measured = measure(figure);
    // A session's own estimate of the EV is the sharper.
    if (entry.contains(field + "_se")) return;
    entry[field] = measured.value();
    entry[field + "_se"] = measured.standard_error();
  };
  add("ev_per_round", &Yield::ev);
  add("sd_per_round", &Yield::sd);
  add("win_per_100", [&](const Yield& yield) { return 100 * yield.ev * wagers.unit; });
  add("sd_per_100", [&](const Yield& yield) { return 10 * yield.sd() * wagers.unit; });
  add("average_bet", &Yield::average_bet);
  add("ev_per_money_bet", [](const Yield& yield) { return yield.ev / yield.average_bet; });
  add("di", &Yield::di);

  // These four are far from straight in the EV, which has nearly all of the error. So their
  // intervals come from the ends of the EV's.
  const Jackknife ev = measure(&Yield::ev);
  const double reach = reach_of_95(ev.batches()) * ev.standard_error();
  const auto add_curved = [&](const std::string& field, const auto& figure, bool rises) {
    add(field, figure);
    Yield yield(sample.profile(), wagers.units);
    Json& ends = entry[field + "_interval"];
    for (const int side : {-1, 1}) {
      yield.ev = ev.value() + (rises ? side : -side) * reach;
      ends.push_back(std::isnan(reach) ? NAN : std::invoke(figure, yield));
    }
  };
  const double units = wagers.bankroll / wagers.unit;
  add_curved("score", &Yield::score, true);
  add_curved("n0", &Yield::n0, false);
  entry["bankroll"] = wagers.bankroll;
  add_curved(
      "risk_of_ruin", [&](const Yield& yield) { return yield.risk_of_ruin(units); }, false);
  entry["risk"] = wagers.risk;
  add_curved(
      "bankroll_for_risk",
      [&](const Yield& yield) { return yield.bankroll_for(wagers.risk) * wagers.unit; }, false);
  entry["by_count"] = by_count_json(sample, levels, wagers.units);
}

void add_yield(Json& entry, const Estimate& estimate, double unit) {
  const Yield yield(estimate);
  const double di_se = 1000 * estimate.ev_per_round_se / yield.sd();
  entry["sd_per_round"] = yield.sd();
  entry["win_per_100"] = 100 * yield.ev * unit;
  entry["win_per_100_se"] = 100 * estimate.ev_per_round_se * unit;
  entry["di"] = yield.di();
  entry["di_se"] = di_se;
  entry["score"] = yield.score();
  entry["score_se"] = 2 * std::sqrt(yield.score()) * di_se;
  entry["n0"] = yield.n0();
}

Json count_table_json(const CountTable& table, const CountLevels& levels) {
  Json rows = Json::array();
  for (std::size_t level = 0; level < table.levels.size(); ++level) {
    if (table.levels[level] == std::array<CountSums, kBatches>{}) continue;
    Json row = {{"count", levels.count_at(static_cast<int>(level))}};
    for (const auto& [field, sum] : kSums) {
      for (const CountSums& sums : table.levels[level]) {
        const auto narrow = static_cast<std::int64_t>(sums.*sum);
        row[field].push_back(narrow == sums.*sum ? Json(narrow)
                                                 : Json(static_cast<double>(sums.*sum)));
      }
    }
    rows.push_back(std::move(row));
  }
  return rows;
}

CountTable count_table_in(const Json& rows, const CountLevels& levels) {
  constexpr double kLargestSum = 1e36;
  CountTable table;
  int least = levels.lowest();
  for (const Json& row : rows) {
    const int count = row.at("count");
    if (count < least || count > levels.highest()) {
      throw InputError("its count_table has a count that is out of order or range");
    }
    least = count + 1;
    for (int batch = 0; batch < kBatches; ++batch) {
      CountSums sums;
      for (const auto& [field, sum] : kSums) {
        sums.*sum = static_cast<Int128>(
            std::clamp(row.at(field).at(batch).get<double>(), -kLargestSum, kLargestSum));
      }
      if (!could_be_played(sums)) {
        throw InputError("its count_table has sums that no play could give");
      }
      table.add(levels.level_of(count), batch, sums);
    }
  }
  if (table.levels.empty()) throw InputError("its count_table is empty");
  return table;
}

}  // namespace pitboss
