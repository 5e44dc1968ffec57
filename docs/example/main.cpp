// Finds basic strategy for a casino table, and checks its exact value by playing it.
#include <cstdio>

#include "core/exact/solver.hpp"
#include "search/driver.hpp"
#include "search/measurement.hpp"
#include "search/workers.hpp"

int main() {
  using namespace pitboss;
  Experiment experiment{.rules = kCasinoRules};
  experiment.rules.shuffle = Shuffle::every_round;
  const BestChart basic = Solver(experiment.rules).best_chart();

  Measurement measurement(experiment, basic.chart, /*sessions=*/1'000'000);
  run(measurement, {.backend = fastest_cpu_backend(), .threads = available_threads()});
  const Estimate played = estimate(totals(measurement.tally()), experiment.stakes());

  std::printf("exact  %.3f%%\n", 100 * basic.ev);
  std::printf("played %.3f%%, with a standard error of %.3f%%\n", 100 * played.ev_per_round,
              100 * played.ev_per_round_se);
}
