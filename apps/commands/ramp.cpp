#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

#include "apps/commands/context.hpp"
#include "apps/commands/flag_value.hpp"
#include "apps/config/count_loading.hpp"
#include "apps/output/count_json.hpp"
#include "apps/report/saved_result.hpp"
#include "core/input_error.hpp"
#include "search/stopwatch.hpp"

namespace pitboss {
namespace {

// Some bets, and the money that one of their units is.
struct Sized {
  std::string name;
  ByLevel units;
  double unit;
};

// The largest common chip that still lets the smallest bet be close to `unit`.
double usual_chip(double unit) {
  double chip = 1;
  for (const double larger : {5, 25, 100, 500, 1000, 5000}) {
    if (2 * larger <= unit) chip = larger;
  }
  return chip;
}

Sized in_chips(const Sized& ideal, double chip, int spread) {
  const double fewest = std::max(1.0, std::round(ideal.unit / chip));
  if (fewest * spread > kMaxUnits) chip *= std::ceil(fewest * spread / kMaxUnits * 2);
  const double least = std::max(1.0, std::round(ideal.unit / chip));
  Sized chips{"chips", {}, 0};
  int common = 0;
  for (int level = 0; level < CountLevels::kCount; ++level) {
    if (ideal.units[level] == 0) continue;
    chips.units[level] = std::round(ideal.units[level] * least);
    common = std::gcd(common, static_cast<int>(chips.units[level]));
  }
  for (double& units : chips.units) units /= common;
  chips.unit = chip * common;
  return chips;
}

// The text that count.ramp takes; nothing for bets that are not whole units.
Json ramp_json(const ByLevel& units, const CountLevels& levels) {
  Bets bets{};
  std::ranges::transform(units, bets.begin(), [](double bet) { return static_cast<int>(bet); });
  return as_reals(bets) == units ? Json(ramp_text(ramp_of(bets, levels))) : Json();
}

}  // namespace

void ramp(Context& context) {
  const Stopwatch stopwatch;
  const SavedResult& saved = context.saved();
  const Findings& findings = saved.findings();
  if (!findings.fields.contains("count_table")) {
    throw InputError(saved.path() +
                     ": has no table by count; save a counting run, as in: pitboss simulate hi-lo "
                     "--json hi-lo.json");
  }
  Config& config = context.config();
  CountConfig& count = config.count;
  count.spread = static_cast<int>(context.count("spread", kMaxUnits).value_or(count.spread));
  const double bet = config.experiment.bet;
  count.bankroll =
      flag_value(context, "bankroll", value_types::bankroll()).value_or(count.bankroll_for(bet));
  const double kelly = flag_value(context, "kelly", value_types::real(0.001, 2)).value_or(1);
  const std::optional<double> chip = flag_value(context, "chip", value_types::bet());

  const CountingSystem system = count.system(count.systems.front());
  const CountLevels levels(system, config.experiment.rules.decks);
  CountSample sample;
  Json strategy;
  std::uint64_t sessions = 0;
  Bets saved_bets{};
  saved.blame([&] {
    sample = {count_table_in(findings.fields.at("count_table"), levels),
              PointScale(config.experiment.rules)};
    strategy = findings.entry(0).at("strategy");
    sessions = findings.entry(0).at("sessions");
    saved_bets = bets_of(parse_ramp(strategy.at("ramp").get<std::string>()), levels);
  });

  const CountProfile profile = sample.profile();
  const BetLimits limits = bet_limits(config, system);
  // A losing game has no Kelly bet, and keeps the run's own unit.
  const auto sized = [&](const std::string& name, const ByLevel& units) {
    const double unit = kelly * *count.bankroll / Yield(profile, units).kelly_bankroll();
    return Sized{name, units, std::isfinite(unit) ? unit : bet};
  };
  const Sized ideal = sized("ideal", ideal_bets(profile, limits));
  const std::vector<Sized> ramps = {
      sized("best", as_reals(best_bets(profile, limits))),
      in_chips(ideal, chip.value_or(usual_chip(ideal.unit)), limits.spread),
      ideal,
      {"saved", as_reals(saved_bets), bet}};
  Json entries;
  for (const auto& [name, units, unit] : ramps) {
    Json entry = {{"name", name}, {"strategy", strategy}, {"bet", unit}, {"sessions", sessions}};
    entry["strategy"]["ramp"] = ramp_json(units, levels);
    add_yield(entry, sample, levels, {units, unit, *count.bankroll, count.risk});
    entries.push_back(std::move(entry));
  }
  const Result result{.entries = entries.size(),
                      .entry = [&](std::size_t place) { return entries[place]; },
                      .effort = {.resources = {}, .seconds = stopwatch.seconds()},
                      .sections =
                          [&] {
                            return Json{{"kelly", kelly}};
                          }};
  // The entries carry the saved strategy, which nothing has read yet.
  saved.blame([&] { context.publish(result); });
}

}  // namespace pitboss
