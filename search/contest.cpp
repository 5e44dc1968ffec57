#include "search/contest.hpp"

#include <cmath>

namespace pitboss {

Placing Placing::of(const Standing& standing, const Objective& objective) {
  return {.candidate = standing.candidate,
          .estimate = standing.estimate,
          .objective = objective.of(standing.estimate),
          .objective_se = standing.objective.standard_error(),
          .pareto = standing.pareto,
          .ties_best = standing.ties_best};
}

Placing Placing::behind(const Standing& winner, const Standing& standing,
                        const Objective& objective) {
  const Jackknife lead = winner.objective - standing.objective;
  Placing placing = of(standing, objective);
  placing.margin = lead.value() == 0 ? 0 : objective.sign() * lead.value();
  placing.margin_se = lead.standard_error();
  return placing;
}

std::uint64_t sessions_for(const Experiment& experiment, double rounds) {
  return static_cast<std::uint64_t>(std::ceil(rounds / session_work(experiment) / kBatches)) *
         kBatches;
}

}  // namespace pitboss
