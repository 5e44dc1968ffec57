#include "search/ranking.hpp"

#include <algorithm>
#include <cmath>

namespace pitboss {
namespace {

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

// Sessions that were played for a flat bet, as they would have gone with the bets of `yield`. The
// spreads take the rounds of a shoe to be uncorrelated, as they nearly are.
Estimate as_if_bet(Estimate estimate, const Yield& yield, double unit) {
  const double rounds = estimate.rounds_per_session();
  estimate.mean = yield.ev * unit * rounds;
  estimate.variance = yield.variance * unit * unit * rounds;
  estimate.mean_se = std::sqrt(estimate.variance / static_cast<double>(estimate.sessions));
  estimate.ev_per_round_se = estimate.mean_se / unit / rounds;
  estimate.p_ahead = std::numeric_limits<double>::quiet_NaN();
  return estimate;
}

}  // namespace

Standing summarise(std::size_t candidate, const Tally& tally, const Stakes& stakes,
                   const Objective& objective, const Strategy& strategy) {
  Standing standing{candidate, estimate(totals(tally), stakes), {}};
  if (strategy.counter) {
    const CountSample sample(tally.by_count, stakes.scale);
    const ByLevel bets =
        as_reals(strategy.open_bets ? best_bets(sample.profile(), *strategy.open_bets)
                                    : strategy.counter->bets);
    const Yield yield(sample.profile(), bets);
    if (strategy.open_bets) standing.estimate = as_if_bet(standing.estimate, yield, stakes.bet);
    standing.estimate.ev_per_round = yield.ev;
    standing.estimate.sd_per_round = yield.sd();
    if (objective.kind == Objective::Kind::di) {
      standing.objective =
          sample.measure([&](const CountProfile& part) { return Yield(part, bets).di(); });
      return standing;
    }
  }
  standing.objective =
      Jackknife(tally, [&](const Totals& sums) { return objective.of(estimate(sums, stakes)); });
  return standing;
}

Standing pooled(const Standing& earlier, const Standing& later) {
  if (earlier.estimate.sessions == 0) return later;
  const Estimate both = pooled(earlier.estimate, later.estimate);
  const double share =
      static_cast<double>(later.estimate.sessions) / static_cast<double>(both.sessions);
  return {.candidate = later.candidate,
          .estimate = both,
          .objective = blend(earlier.objective, later.objective, share),
          .pareto = earlier.pareto};
}

void rank(std::vector<Standing>& standings, const Objective& objective, double confidence) {
  std::ranges::sort(standings, std::less(), [&](const Standing& standing) {
    return std::pair(-objective.sign() * standing.objective.value(), standing.candidate);
  });
  mark_pareto_front(standings);
  mark_ties(standings, objective, confidence);
}

}  // namespace pitboss
