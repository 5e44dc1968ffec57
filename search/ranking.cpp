#include "search/ranking.hpp"

#include <algorithm>
#include <limits>

namespace pitboss {
namespace {

void mark_pareto_front(std::vector<Standing>& standings) {
  std::vector<Standing*> by_mean;
  by_mean.reserve(standings.size());
  for (Standing& standing : standings) by_mean.push_back(&standing);
  std::ranges::sort(by_mean, std::greater(), [](const Standing* s) { return s->estimate.mean; });

  double least_variance = std::numeric_limits<double>::infinity();  // among higher means
  auto higher = by_mean.begin();
  for (Standing* standing : by_mean) {
    for (; (*higher)->estimate.mean > standing->estimate.mean; ++higher) {
      least_variance = std::min(least_variance, (*higher)->estimate.variance);
    }
    standing->pareto = standing->estimate.variance <= least_variance;
  }
}

// The true best drops out only if some rival seems clearly better. Any rival might, so the chance
// of that mistake is shared among them all.
void mark_ties(std::vector<Standing>& standings, const Objective& objective, double confidence) {
  const Jackknife& best = standings.front().objective;
  const auto rivals = static_cast<double>(std::max<std::size_t>(standings.size() - 1, 1));
  const double reach = critical_t((1 - confidence) / rivals, best.batches());
  for (Standing& standing : standings) {
    const Jackknife lead = best - standing.objective;
    // A handful of sessions can agree by chance, and so show no error at all.
    const bool clear = best.batches() == kBatches &&
                       objective.sign() * lead.value() > reach * lead.standard_error();
    standing.ties_best = !clear;
  }
}

}  // namespace

Standing summarise(std::size_t candidate, const Tally& tally, const Stakes& stakes,
                   const Objective& objective) {
  return {.candidate = candidate,
          .estimate = estimate(totals(tally), stakes),
          .objective = Jackknife(
              tally, [&](const Totals& sums) { return objective.of(estimate(sums, stakes)); })};
}

void rank(std::vector<Standing>& standings, const Objective& objective, double confidence) {
  std::ranges::sort(standings, std::less(), [&](const Standing& standing) {
    return std::pair(-objective.sign() * standing.objective.value(), standing.candidate);
  });
  mark_pareto_front(standings);
  mark_ties(standings, objective, confidence);
}

}  // namespace pitboss
