#include "apps/report/simulate.hpp"

#include <fmt/format.h>

#include <cmath>

#include "apps/output/histogram.hpp"
#include "apps/output/numbers.hpp"
#include "apps/output/words.hpp"
#include "apps/report/counting.hpp"
#include "apps/report/tell.hpp"

namespace pitboss {
namespace {

Table figures_table(const Json& entry) {
  const Estimate estimate = estimate_in(entry);
  const int decimals = decimals_for(reach_of_mean(estimate));
  const int ev_decimals = decimals_for(100 * reach_of_ev(estimate));
  const double sd = std::sqrt(estimate.variance);

  Table table("llrl");
  table.add({"A session", "mean score", dollars(estimate.mean, decimals),
             fmt::format("± {} (95%)", fixed(reach_of_mean(estimate), decimals))});
  table.add({"", "variance", fixed(estimate.variance, decimals_for(estimate.variance))});
  table.add({"", "SD", dollars(sd, decimals_for(sd))});
  table.add({"", "ends ahead", percent(estimate.p_ahead, 2)});
  table.add({"", "rounds", fixed(estimate.rounds_per_session(), 2)});
  table.add({"A round", "EV", signed_percent(estimate.ev_per_round, ev_decimals),
             fmt::format("± {} of a bet", percent(reach_of_ev(estimate), ev_decimals))});
  table.add({"", "exact EV", signed_percent(number(entry, "first_round_ev"), ev_decimals),
             entry.contains("by_count") ? "for the first round of a full shoe, without the count"
                                        : "for the first round of a full shoe"});
  table.add({"", "SD", fixed(number(entry, "sd_per_round"), 4), "bets"});
  for (const auto& [label, field] : {std::pair("wins", "win_rate"),
                                     {"pushes", "push_rate"},
                                     {"losses", "loss_rate"},
                                     {"busts", "bust_rate"},
                                     {"naturals", "natural_rate"}}) {
    table.add({"", label, percent(number(entry, field), 2)});
  }
  return table;
}

std::string why_they_differ(const Rules& rules, const Json& entry) {
  const char* cause =
      rules.shuffle == Shuffle::exhausted
          ? "later rounds come from a part-used shoe, and some run on into the next"
          : "of the cut card: high cards make short rounds, so extra rounds fit in before it just "
            "when the cards that are left are low";
  const Estimate estimate = estimate_in(entry);
  const bool clear =
      std::abs(estimate.ev_per_round - number(entry, "first_round_ev")) > reach_of_ev(estimate);
  return fmt::format(
      "The two EVs {} because {}.",
      clear ? "differ" : "agree within sampling error, but in the long run differ a little", cause);
}

}  // namespace

std::string simulate_plan(const Config& config, const Strategy& strategy) {
  return fmt::format("1 candidate: {}, for {} (seed {}).{}", describe(strategy),
                     counted(config.run.sessions, "session"), config.experiment.seed,
                     config.count.counts() ? " " + describe_count(config) : "");
}

void tell_simulate(Document& document, const Findings& findings) {
  const Rules& rules = findings.config.experiment.rules;
  const Json entry = findings.entry(0);
  const Strategy strategy = strategy_in(entry);
  document.say(describe(findings.config.experiment));
  document.say(simulate_plan(findings.config, strategy));
  if (const auto* named = strategy.named_chart()) {
    document.chart("The strategy", rules, named->chart);
  }
  document.figures("The figures", figures_table(entry));
  const bool counts = entry.contains("by_count");
  if (!rules.game_is_one_round() && !counts) {
    document.say(why_they_differ(rules, entry));
    document.in_terminal("\n");
  }
  document.in_terminal(histogram_text(bins_in(entry.at("histogram"))) + "\n");
  if (counts) {
    document.table("By count", by_count_table(findings.config, entry));
    document.figures("The counter's figures", yield_table(entry));
    document.answer(fmt::format("This count {}.", describe_yield(entry)), describe_risk(entry));
  } else {
    document.answer(fmt::format("This strategy {}.", describe(estimate_in(entry))));
  }
  document.in_terminal(describe(findings.effort));
}

}  // namespace pitboss
