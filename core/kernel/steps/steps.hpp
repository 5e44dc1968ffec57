// The game in lockstep, written once for vectors, for plain integers and for GPUs. docs/kernel.md
// explains it.
//
// Include this inside a namespace that defines Lanes, Mask, PITBOSS_INLINE and the tables and
// operations of scalar/lanes.hpp and scalar/count.hpp, after including steps/count_tables.hpp.

// clang-format off
#include "core/kernel/steps/hands.hpp"
#include "core/kernel/steps/hit_stand_step.hpp"
#include "core/kernel/steps/casino_step.hpp"
#include "core/kernel/steps/counting_step.hpp"
#include "core/kernel/steps/play.hpp"
// clang-format on

// An evaluator with the simplest step that can play every candidate of a job with no count.
template <template <class Step> class StepEvaluator>
std::unique_ptr<Evaluator> make_flat_evaluator(const Job& job, const JobTables& tables) {
  switch (tables.kind) {
    case StepKind::blind: return std::make_unique<StepEvaluator<HitStandStep<false>>>(job, tables);
    case StepKind::by_upcard:
      return std::make_unique<StepEvaluator<HitStandStep<true>>>(job, tables);
    case StepKind::casino: return std::make_unique<StepEvaluator<CasinoStep<true>>>(job, tables);
    default: return std::make_unique<StepEvaluator<CasinoStep<false>>>(job, tables);
  }
}

template <template <class Step> class StepEvaluator>
std::unique_ptr<Evaluator> make_step_evaluator(const Job& job) {
  if (!job.counter) return make_flat_evaluator<StepEvaluator>(job, JobTables(job));
  const CountingTables tables(job);
  if (job.rules.has_hole_card()) {
    return std::make_unique<StepEvaluator<CountingStep<true>>>(job, tables);
  }
  return std::make_unique<StepEvaluator<CountingStep<false>>>(job, tables);
}
