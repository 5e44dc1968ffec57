#include "search/counting/best_ramp.hpp"

#include "search/workers.hpp"

namespace pitboss {

Bets find_best_bets(const Experiment& experiment, const Chart& chart, BetLimits limits) {
  // Near its best a ramp's DI is flat, so a rough measure of each count loses almost nothing.
  constexpr std::int64_t kRoundsAtMost = 100'000'000;
  Job job = experiment.job({&chart, 1}, Purpose::search);
  job.games = 16;
  const auto sessions =
      static_cast<std::uint64_t>(kRoundsAtMost / most_rounds(job.rules, job.games));
  Tally tally;
  evaluate_in_parallel(fastest_cpu_backend(), job, {0, sessions}, {&tally, 1});
  return best_bets(CountSample(tally.by_count, PointScale(job.rules)).profile(), limits);
}

Strategy with_its_bets(Experiment experiment, Strategy strategy) {
  if (!strategy.open_bets) return strategy;
  experiment.counter = *strategy.counter;
  experiment.counter->bets = find_best_bets(experiment, chart_of(strategy), *strategy.open_bets);
  strategy.counter = std::make_shared<Counter>(*experiment.counter);
  strategy.open_bets.reset();
  return strategy;
}

}  // namespace pitboss
