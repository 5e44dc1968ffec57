#include "apps/output/ranking.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "apps/output/chart_grid.hpp"
#include "apps/output/numbers.hpp"
#include "apps/output/table.hpp"
#include "apps/output/words.hpp"

namespace pitboss {
namespace {

using enum Objective::Kind;

double half_interval(const Jackknife& figure) {
  return reach_of_95(figure.batches()) * figure.standard_error();
}

// An amount of the objective, with the decimals that this uncertainty deserves.
std::string in_units(const Objective& objective, double amount, double uncertainty) {
  if (objective.kind == p_ahead) return percent(amount, decimals_for(100 * uncertainty));
  const int decimals = decimals_for(uncertainty);
  return objective.kind == variance ? fixed(amount, decimals) : dollars(amount, decimals);
}

std::string marks(const Standing& standing, bool is_best) {
  std::string text = standing.ties_best && !is_best ? "tie " : "";
  return text + (standing.pareto ? "Pareto" : "");
}

std::string table_text(const Objective& objective, const Space& space,
                       std::span<const Standing> shown) {
  const Estimate& best = shown.front().estimate;
  const double reach = reach_of_95(best.sessions);
  const int decimals = decimals_for(reach * best.mean_se);
  const int spread_decimals = decimals_for(std::sqrt(best.variance));
  const int ev_decimals = std::max(3, decimals_for(100 * reach * best.ev_per_round_se) - 1);
  const double uncertainty = half_interval(shown.front().objective);
  const auto when = [](bool wanted, const std::string& cell) { return wanted ? cell : ""; };
  const auto is_chart = [&](const Standing& standing) {
    return std::holds_alternative<NamedChart>(space[standing.candidate]);
  };
  const bool charts = std::ranges::any_of(shown, is_chart);
  const bool thresholds = !std::ranges::all_of(shown, is_chart);
  const bool other = objective.kind != mean;

  Table table("rlrrrrrrrrrrl");
  table.add({"Rank", when(charts, "Chart"), when(thresholds, "Hard"), when(thresholds, "Soft"),
             when(other, "Objective"), when(other, "±95%"), "Mean", "±95%", "Variance", "SD",
             "Ahead", "EV/round"});
  for (std::size_t place = 0; place < shown.size(); ++place) {
    const Standing& standing = shown[place];
    const Estimate& estimate = standing.estimate;
    const Strategy strategy = space[standing.candidate];
    const auto* totals = std::get_if<Thresholds>(&strategy);
    table.add({std::to_string(place + 1),
               totals != nullptr ? "" : std::get<NamedChart>(strategy).name,
               totals != nullptr ? describe(totals->hard) : "",
               totals != nullptr ? describe(totals->soft) : "",
               when(other, in_units(objective, standing.objective.value(), uncertainty)),
               when(other, in_units(objective, half_interval(standing.objective), uncertainty)),
               dollars(estimate.mean, decimals), fixed(reach * estimate.mean_se, decimals),
               fixed(estimate.variance, decimals_for(best.variance)),
               fixed(std::sqrt(estimate.variance), spread_decimals), percent(estimate.p_ahead, 2),
               signed_percent(estimate.ev_per_round, ev_decimals), marks(standing, place == 0)});
  }
  return table.text();
}

std::string certainty(const Config& config, const std::vector<Standing>& ranking) {
  if (ranking.size() == 1) return "";
  const Objective& objective = config.search.objective;
  const Jackknife lead = ranking[0].objective - ranking[1].objective;
  const double uncertainty = half_interval(lead);
  const auto ties = std::ranges::count_if(ranking, &Standing::ties_best) - 1;
  const std::string verdict =
      ties == 0 ? "it beats every other candidate"
                : fmt::format("{} cannot be told from it; more sessions may part them",
                              counted(ties, "other candidate"));
  return fmt::format("It leads the next in {} by {} ± {}. At {:g}% confidence, {}.",
                     describe(objective), in_units(objective, std::abs(lead.value()), uncertainty),
                     in_units(objective, uncertainty, uncertainty), 100 * config.search.confidence,
                     verdict);
}

}  // namespace

std::string describe(const Objective& objective) {
  switch (objective.kind) {
    case mean: return "mean score";
    case variance: return "low variance";
    case risk_adjusted: return fmt::format("mean score less {:g} SD", objective.risk_aversion);
    case p_ahead: return "chance of ending ahead";
  }
  return "";
}

std::string ranking_text(const Config& config, const Space& space,
                         const std::vector<Standing>& ranking, std::size_t rows) {
  const auto shown = std::span(ranking).first(std::min(rows, ranking.size()));
  std::string text = table_text(config.search.objective, space, shown);
  if (shown.size() < ranking.size()) {
    text += fmt::format("... and {} more; see them with --top all.\n",
                        grouped(ranking.size() - shown.size()));
  }
  text += "Pareto: no other has both a higher mean and a lower variance.";
  if (std::ranges::count_if(shown, &Standing::ties_best) > 1) text += " tie: may be the best.";
  text += "\n\n";

  const Strategy winner = space[ranking.front().candidate];
  if (const auto* named = std::get_if<NamedChart>(&winner)) {
    text += chart_grid(config.experiment.rules, named->chart) + "\n";
  }
  return text + wrap(fmt::format("Best: {}. It {}. {}", describe(winner),
                                 describe(ranking.front().estimate), certainty(config, ranking)));
}

}  // namespace pitboss
