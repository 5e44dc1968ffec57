// Highway compiles this file once for each instruction set.
#include "core/kernel/lockstep.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

#include "core/kernel/highway_targets.hpp"
#include "core/kernel/tables.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernel/lockstep.cpp"
#include <hwy/foreach_target.h>

#include "core/kernel/casino_step-inl.hpp"
#include "core/kernel/hit_stand_step-inl.hpp"
#include "core/kernel/lockstep_evaluator-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pitboss::HWY_NAMESPACE {
namespace {

// Chooses the simplest step that can play every candidate.
std::unique_ptr<Evaluator> make_evaluator(const Job& job) {
  const RuleTables rules(job.rules);
  std::vector<ChartTables> charts;
  charts.reserve(job.candidates.size());
  StepKind kind = StepKind::blind;
  for (const Chart& chart : job.candidates) {
    kind = std::max(kind, charts.emplace_back(rules, chart).kind);
  }
  if (!job.rules.has_hole_card()) {
    return std::make_unique<LockstepEvaluator<CasinoStep<false>>>(job, rules, charts);
  }
  if (kind == StepKind::casino) {
    return std::make_unique<LockstepEvaluator<CasinoStep<true>>>(job, rules, charts);
  }
  if (kind == StepKind::by_upcard) {
    return std::make_unique<LockstepEvaluator<HitStandStep<true>>>(job, rules, charts);
  }
  return std::make_unique<LockstepEvaluator<HitStandStep<false>>>(job, rules, charts);
}

void generate(const ShoeAddress& first, std::span<std::uint32_t> words) {
  const hn::Rebind<std::uint32_t, TagOf<std::uint64_t>> low_words;
  Words offsets;
  for (int i = 0; i < kWideVectors; ++i) {
    offsets.vectors[i] = hn::Iota(TagOf<std::uint64_t>(), i * kWideLanes);
  }
  std::uint32_t* out = words.data();
  for (std::size_t number = 0; number < words.size() / kLanes / kWordsPerBlock; ++number) {
    WordBlock block;
    philox_lanes(first.counter(number), first.key(), offsets, block);
    for (const Words& word : block) {
      for (const Wide& vector : word.vectors) {
        hn::StoreU(hn::TruncateTo(low_words, vector), low_words, out);
        out += kWideLanes;
      }
    }
  }
}

void deal(const DealPlan& plan, const ShoeAddress& first, std::span<Card> cards) {
  constexpr std::size_t kAtOnce = 64;
  Shoes shoes(plan, {});
  shoes.open(first);
  alignas(kLanes) std::array<Lanes, kAtOnce> dealt;
  for (std::size_t at = 0; at < cards.size(); at += kAtOnce * kLanes) {
    const std::size_t count = std::min(kAtOnce, (cards.size() - at) / kLanes);
    shoes.deal(dealt.data(), static_cast<int>(count));
    std::memcpy(&cards[at], dealt.data(), count * kLanes);
  }
}

constexpr LockstepKernel kKernel = {HWY_TARGET, kLanes, make_evaluator, generate, deal};

}  // namespace
}  // namespace pitboss::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pitboss {

const LockstepKernel* lockstep_kernel(Backend backend) {
  // Each macro gives null where its target is not built.
  switch (backend) {
    case Backend::portable: return HWY_CHOOSE_FALLBACK(kKernel);
    case Backend::neon: return HWY_CHOOSE_NEON(kKernel);
    case Backend::avx2: return HWY_CHOOSE_AVX2(kKernel);
    case Backend::avx512bw: return HWY_CHOOSE_AVX3(kKernel);
    case Backend::avx512: return HWY_CHOOSE_AVX3_DL(kKernel);
    default: return nullptr;
  }
}

bool runs_here(const LockstepKernel& kernel) {
  static const std::int64_t supported = hwy::SupportedTargets() | HWY_EMU128;
  return (supported & kernel.highway_target) != 0;
}

}  // namespace pitboss
#endif
