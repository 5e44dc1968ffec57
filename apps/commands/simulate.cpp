#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "apps/commands/run_search.hpp"
#include "apps/output/chart_grid.hpp"
#include "apps/output/histogram.hpp"
#include "apps/output/json.hpp"
#include "apps/output/numbers.hpp"
#include "apps/output/table.hpp"
#include "apps/output/words.hpp"
#include "search/measurement.hpp"

namespace pitboss {
namespace {

struct Figures {
  Estimate estimate;
  RoundRates rates;
  std::vector<Bin> bins;
  double first_round_ev;
};

std::string figures_text(const Figures& figures) {
  const auto& [estimate, rates, bins, first_round_ev] = figures;
  const double reach = reach_of_95(estimate.sessions);
  const int decimals = decimals_for(reach * estimate.mean_se);
  const int ev_decimals = decimals_for(100 * reach * estimate.ev_per_round_se);
  const double sd = std::sqrt(estimate.variance);
  const double rounds =
      static_cast<double>(estimate.rounds) / static_cast<double>(estimate.sessions);

  Table table("llrl");
  table.add({"A session", "mean score", dollars(estimate.mean, decimals),
             fmt::format("± {} (95%)", fixed(reach * estimate.mean_se, decimals))});
  table.add({"", "variance", fixed(estimate.variance, decimals_for(estimate.variance))});
  table.add({"", "SD", dollars(sd, decimals_for(sd))});
  table.add({"", "ends ahead", percent(estimate.p_ahead, 2)});
  table.add({"", "rounds", fixed(rounds, 2)});
  table.add({"A round", "EV", signed_percent(estimate.ev_per_round, ev_decimals),
             fmt::format("± {} of a bet", percent(reach * estimate.ev_per_round_se, ev_decimals))});
  table.add({"", "exact EV", signed_percent(first_round_ev, ev_decimals),
             "for the first round of a full shoe"});
  table.add({"", "SD", fixed(rates.sd, 4), "bets"});
  table.add({"", "wins", percent(rates.wins, 2)});
  table.add({"", "pushes", percent(rates.pushes, 2)});
  table.add({"", "losses", percent(rates.losses, 2)});
  table.add({"", "busts", percent(rates.busts, 2)});
  table.add({"", "naturals", percent(rates.naturals, 2)});
  return table.text();
}

std::string why_they_differ(const Rules& rules, const Figures& figures) {
  if (rules.game_is_one_round()) return "";
  const char* cause =
      rules.shuffle == Shuffle::exhausted
          ? "later rounds come from a part-used shoe, and some run on into the next"
          : "of the cut card: high cards make short rounds, so extra rounds fit in before it just "
            "when the cards that are left are low";
  const Estimate& estimate = figures.estimate;
  const bool clear = std::abs(estimate.ev_per_round - figures.first_round_ev) >
                     reach_of_95(estimate.sessions) * estimate.ev_per_round_se;
  return "\n" +
         wrap(fmt::format(
             "The two EVs {} because {}.",
             clear ? "differ" : "agree within sampling error, but in the long run differ a little",
             cause));
}

Json entry(const Strategy& strategy, const Figures& figures) {
  Json fields = measured_strategy(strategy, figures.estimate);
  fields["sd_per_round"] = figures.rates.sd;
  fields["first_round_ev"] = figures.first_round_ev;
  fields["win_rate"] = figures.rates.wins;
  fields["push_rate"] = figures.rates.pushes;
  fields["loss_rate"] = figures.rates.losses;
  fields["bust_rate"] = figures.rates.busts;
  fields["natural_rate"] = figures.rates.naturals;
  for (const Bin& bin : figures.bins) {
    fields["histogram"].push_back({{"from", bin.from}, {"to", bin.to}, {"sessions", bin.sessions}});
  }
  return fields;
}

}  // namespace

void simulate(Context& context) {
  const Experiment& experiment = context.experiment();
  const std::uint64_t sessions = context.config().run.sessions;
  const Strategy strategy = context.strategy();
  const Chart chart = chart_of(strategy);
  std::string text = describe(experiment) +
                     wrap(fmt::format("1 candidate: {}, for {} (seed {}).", describe(strategy),
                                      counted(sessions, "session"), experiment.seed));

  Measurement measurement(experiment, chart, sessions);
  const std::optional<Effort> effort = run_search(context, measurement, text);
  if (!effort) return;
  const Tally& tally = measurement.tally();
  const Stakes stakes = experiment.stakes();
  const auto grain = static_cast<double>(score_grain(experiment.job({})));
  const Figures figures{estimate(totals(tally), stakes), round_rates(tally, stakes.scale),
                        score_bins(tally.scores, stakes.money(grain)),
                        context.solver().strategy_ev(chart)};

  if (std::holds_alternative<NamedChart>(strategy))
    text += "\n" + chart_grid(experiment.rules, chart);
  text += fmt::format("\n{}{}\n{}\n{}{}", figures_text(figures),
                      why_they_differ(experiment.rules, figures), histogram_text(figures.bins),
                      wrap(fmt::format("This strategy {}.", describe(figures.estimate))),
                      describe(*effort));
  context.publish({.text = text,
                   .entries = 1,
                   .entry = [&](std::size_t) { return entry(strategy, figures); },
                   .effort = *effort,
                   .chart = chart});
}

}  // namespace pitboss
