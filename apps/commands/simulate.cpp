#include <nlohmann/json.hpp>

#include "apps/commands/run_search.hpp"
#include "apps/output/count_json.hpp"
#include "apps/output/histogram.hpp"
#include "apps/output/json.hpp"
#include "apps/output/words.hpp"
#include "apps/report/simulate.hpp"
#include "search/counting/after_fitting.hpp"
#include "search/measurement.hpp"

namespace pitboss {
namespace {

Json entry(Context& context, const Strategy& strategy, const Tally& tally) {
  const Experiment& experiment = context.experiment();
  const Stakes stakes = experiment.stakes();
  const RoundRates rates = round_rates(tally, stakes.scale);
  Json fields = measured_strategy(strategy, estimate(totals(tally), stakes));
  fields["sd_per_round"] = rates.sd;
  fields["first_round_ev"] = context.solver().strategy_ev(chart_of(strategy));
  fields["win_rate"] = rates.wins;
  fields["push_rate"] = rates.pushes;
  fields["loss_rate"] = rates.losses;
  fields["bust_rate"] = rates.busts;
  fields["natural_rate"] = rates.naturals;
  const auto grain = static_cast<double>(score_grain(experiment.job({})));
  for (const Bin& bin : score_bins(tally.scores, stakes.money(grain))) {
    fields["histogram"].push_back({{"from", bin.from}, {"to", bin.to}, {"sessions", bin.sessions}});
  }
  if (const std::optional<Counter>& counter = experiment.counter) {
    const CountConfig& count = context.config().count;
    add_counter(fields, *counter, experiment.rules);
    add_yield(fields, {tally.by_count, stakes.scale}, {counter->system, experiment.rules.decks},
              {as_reals(counter->bets), stakes.bet, count.bankroll_for(stakes.bet), count.risk});
  }
  return fields;
}

Json sections(const Experiment& experiment, const Tally& tally) {
  if (!experiment.counter) return Json::object();
  const CountLevels levels(experiment.counter->system, experiment.rules.decks);
  return {{"count_table", count_table_json(tally.by_count, levels)}};
}

}  // namespace

void simulate(Context& context) {
  const Strategy strategy = context.unfitted_strategy();
  const Experiment& experiment = context.experiment();
  const Chart chart = chart_of(strategy);
  Config& config = context.config();
  AfterFitting<Measurement> search(
      experiment, {strategy}, [&](const std::vector<Strategy>& fitted) {
        return std::make_unique<Measurement>(counting_as(experiment, fitted.front()), chart,
                                             config.run.sessions);
      });
  const std::optional<Effort> effort =
      run_search(context, search, describe(experiment) + wrap(simulate_plan(config, strategy)));
  if (!effort) return;
  config.experiment = counting_as(experiment, search.fitting().strategies().front());
  const Json only_entry = entry(context, strategy, search.inner().tally());
  context.publish({.entries = 1,
                   .entry = [&](std::size_t) { return Json(only_entry); },
                   .effort = *effort,
                   .chart = chart,
                   .sections = [&] { return sections(experiment, search.inner().tally()); }});
}

}  // namespace pitboss
