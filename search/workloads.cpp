#include "search/workloads.hpp"

#include "core/exact/solver.hpp"
#include "core/game/thresholds.hpp"
#include "core/kernel/evaluator.hpp"
#include "search/measurement.hpp"
#include "search/space.hpp"

namespace pitboss {
namespace {

std::vector<Chart> textbook_grid() {
  Space space;
  space.add_pairs(sensible_hard(), sensible_soft());
  std::vector<Chart> charts(space.size());
  for (std::size_t i = 0; i < charts.size(); ++i) charts[i] = chart_of(space[i]);
  return charts;
}

// Charts that each reverse one hit-or-stand cell, as a search's candidates might.
std::vector<Chart> neighbours(const Chart& chart, int count) {
  std::vector<Chart> charts(count, chart);
  for (int i = 0; i < count; ++i) {
    Code& code = charts[i].at(Row::of_total(hard_total(12 + i / kRanks)), kCards[i % kRanks]);
    code = code == Code::stand ? Code::hit : Code::stand;
  }
  return charts;
}

}  // namespace

std::vector<Workload> standard_workloads() {
  const Experiment textbook{};
  const Experiment casino{.rules = kCasinoRules};
  const Chart basic = Solver(casino.rules).best_chart().chart;
  return {{"textbook", textbook, {stand_on(15, 18).chart()}},
          {"textbook sweep", textbook, textbook_grid()},
          {"casino", casino, {basic}},
          {"casino sweep", casino, neighbours(basic, 64)}};
}

Effort time_workload(const Workload& workload, const Resources& resources, double seconds) {
  for (std::uint64_t sessions = kBatches;;) {
    Measurement search(workload.experiment.job(workload.candidates), sessions);
    const Effort effort = run(search, resources);
    if (effort.seconds >= seconds) return effort;
    sessions *= effort.seconds * 16 < seconds ? 8 : 1 + static_cast<int>(seconds / effort.seconds);
  }
}

std::uint32_t signature(const std::vector<Workload>& workloads, Backend backend) {
  constexpr SessionRange kSessions = {0, 100};
  constexpr std::uint32_t kFnvPrime = 16'777'619;
  std::uint32_t hash = 0;
  for (const Workload& workload : workloads) {
    const Job job = workload.experiment.job(workload.candidates);
    for (const Tally& tally : evaluate(backend, job, kSessions)) {
      for (const Int128 sum : totals(tally))
        hash = (hash ^ static_cast<std::uint32_t>(sum)) * kFnvPrime;
    }
  }
  return hash;
}

}  // namespace pitboss
