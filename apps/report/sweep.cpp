#include "apps/report/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "apps/output/numbers.hpp"
#include "apps/output/ranking.hpp"
#include "apps/output/words.hpp"
#include "apps/report/tell.hpp"

namespace pitboss {
namespace {

using enum Objective::Kind;

// Half the 95% interval of a figure whose error comes from this entry's batches.
double half_interval(const Json& entry, double standard_error) {
  const std::uint64_t sessions = entry.at("sessions");
  return reach_of_95(std::min<std::uint64_t>(sessions, kBatches)) * standard_error;
}

// An amount of the objective, with the decimals that this uncertainty deserves.
std::string in_units(const Objective& objective, double amount, double uncertainty) {
  if (objective.kind == p_ahead) return percent(amount, decimals_for(100 * uncertainty));
  const int decimals = decimals_for(uncertainty);
  return objective.kind == variance ? fixed(amount, decimals) : dollars(amount, decimals);
}

std::string marks(const Json& entry, bool is_best) {
  std::string text = entry.at("ties_best").get<bool>() && !is_best ? "tie " : "";
  return text + (entry.at("pareto").get<bool>() ? "Pareto" : "");
}

void add_ranking(Document& document, const Findings& findings) {
  const Objective& objective = findings.config.search.objective;
  const Json first = findings.entry(0);
  const Estimate best = estimate_in(first);
  const double reach = reach_of_95(best.sessions);
  const int decimals = decimals_for(reach * best.mean_se);
  const int spread_decimals = decimals_for(std::sqrt(best.variance));
  const int ev_decimals = std::max(3, decimals_for(100 * reach * best.ev_per_round_se) - 1);
  const double uncertainty = half_interval(first, number(first, "objective_se"));
  const auto if_other = [&](double amount) {
    return objective.kind == mean ? "" : in_units(objective, amount, uncertainty);
  };

  Table table("rlrrrrrrrrrrl");
  table.add({"Rank", "Chart", "Hard", "Soft", "Objective", "±95%", "Mean", "±95%", "Variance", "SD",
             "Ahead", "EV/round"});
  bool any_ties = false;
  for (std::size_t place = 0; place < std::min(document.rows(), findings.entries); ++place) {
    const Json entry = findings.entry(place);
    const Estimate estimate = estimate_in(entry);
    const Strategy strategy = strategy_in(entry);
    const auto* totals = std::get_if<Thresholds>(&strategy);
    any_ties = any_ties || (place > 0 && entry.at("ties_best").get<bool>());
    table.add(
        {std::to_string(place + 1), totals != nullptr ? "" : std::get<NamedChart>(strategy).name,
         totals != nullptr ? describe(totals->hard) : "",
         totals != nullptr ? describe(totals->soft) : "", if_other(number(entry, "objective")),
         if_other(half_interval(entry, number(entry, "objective_se"))),
         dollars(estimate.mean, decimals), fixed(reach * estimate.mean_se, decimals),
         fixed(estimate.variance, decimals_for(best.variance)),
         fixed(std::sqrt(estimate.variance), spread_decimals), percent(estimate.p_ahead, 2),
         signed_percent(estimate.ev_per_round, ev_decimals), marks(entry, place == 0)});
  }
  table.drop_empty_columns();
  document.table("The ranking", std::move(table),
                 document.rows_left_out(findings.entries) +
                     "Pareto: no other has both a higher mean and a lower variance." +
                     (any_ties ? " tie: may be the best." : ""));
}

// Version 0.1.0 saved no `lead`, and the error of a paired difference cannot be recovered.
Json lead_of(const Findings& findings) {
  if (findings.fields.contains("lead")) return findings.fields.at("lead");
  std::size_t ties = 0;
  for (std::size_t place = 1; place < findings.entries; ++place) {
    ties += findings.entry(place).at("ties_best").get<bool>() ? 1 : 0;
  }
  return {{"by", number(findings.entry(0), "objective") - number(findings.entry(1), "objective")},
          {"ties", ties}};
}

std::string certainty(const Findings& findings) {
  if (findings.entries == 1) return "";
  const auto& search = findings.config.search;
  const Json best = findings.entry(0);
  const Json lead = lead_of(findings);
  const bool paired = lead.contains("by_se");
  const double uncertainty =
      half_interval(best, paired ? number(lead, "by_se") : number(best, "objective_se"));
  const std::uint64_t ties = lead.at("ties");
  return fmt::format(
      "It leads the next in {} by {}{}. At {:g}% confidence, {}.", describe(search.objective),
      in_units(search.objective, std::abs(number(lead, "by")), uncertainty),
      paired ? " ± " + in_units(search.objective, uncertainty, uncertainty) : "",
      100 * search.confidence,
      ties == 0 ? "it beats every other candidate"
                : fmt::format("{} cannot be told from it; more sessions may part them",
                              counted(ties, "other candidate")));
}

}  // namespace

std::string sweep_plan(const Config& config, std::size_t candidates) {
  return fmt::format("{}, {} each on the same shoes (seed {}), ranked by {}.",
                     counted(candidates, "candidate"), counted(config.run.sessions, "session"),
                     config.experiment.seed, describe(config.search.objective));
}

void tell_sweep(Document& document, const Findings& findings) {
  const Config& config = findings.config;
  document.say(describe(config.experiment));
  document.say(sweep_plan(config, findings.entries));
  add_ranking(document, findings);

  const Json best = findings.entry(0);
  const Strategy winner = strategy_in(best);
  if (const auto* named = std::get_if<NamedChart>(&winner)) {
    document.chart("The best strategy", config.experiment.rules, named->chart);
  }
  document.answer(fmt::format("Best: {}.", describe(winner)),
                  fmt::format("It {}. {}", describe(estimate_in(best)), certainty(findings)));
  document.in_terminal(describe(findings.effort));
}

}  // namespace pitboss
