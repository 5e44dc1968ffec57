// Highway compiles this file once for each instruction set.
#include "core/kernel/vector/kernel.hpp"

#include <algorithm>
#include <cstring>

#include "core/kernel/steps/count_tables.hpp"
#include "core/kernel/vector/highway_targets.hpp"
#include "core/kernel/vector/sharing_plan.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernel/vector/kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// Highway insists on a fallback target. Ours is the portable backend, so that one stays empty.
#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
// Each part builds on those before it. They have no include guards, as each target needs its own.
// clang-format off
#include "core/kernel/vector/lanes-inl.hpp"
#include "core/kernel/vector/byte_table-inl.hpp"
#include "core/kernel/vector/count-inl.hpp"
#include "core/kernel/vector/philox-inl.hpp"
#include "core/kernel/vector/shoes-inl.hpp"
#include "core/kernel/vector/steps-inl.hpp"
#include "core/kernel/vector/tape-inl.hpp"
#include "core/kernel/vector/scoreboard-inl.hpp"
#include "core/kernel/vector/count_board-inl.hpp"
#include "core/kernel/vector/sessions-inl.hpp"
#include "core/kernel/vector/evaluator-inl.hpp"
#include "core/kernel/vector/outcomes-inl.hpp"
#include "core/kernel/vector/sharing_evaluator-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace pitboss::HWY_NAMESPACE {
namespace {

void generate(const ShoeAddress& first, std::span<std::uint32_t> words) {
  const hn::Rebind<std::uint32_t, TagOf<std::uint64_t>> low_words;
  Words offsets;
  for (int i = 0; i < kWideVectors; ++i) {
    offsets.vectors[i] = hn::Iota(TagOf<std::uint64_t>(), i * kWideLanes);
  }
  const RoundKeys keys(first.key());
  std::uint32_t* out = words.data();
  for (std::size_t number = 0; number < words.size() / kLanes / kWordsPerBlock; ++number) {
    WordBlock block;
    philox_lanes(first.counter(number), keys, offsets, block);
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
  Shoes shoes(plan, {}, first.stream);
  shoes.open(first.session, first.shoe);
  alignas(kLanes) std::array<Lanes, kAtOnce> dealt;
  for (std::size_t at = 0; at < cards.size(); at += kAtOnce * kLanes) {
    const std::size_t count = std::min(kAtOnce, (cards.size() - at) / kLanes);
    shoes.deal(dealt.data(), static_cast<int>(count));
    std::memcpy(&cards[at], dealt.data(), count * kLanes);
  }
}

std::unique_ptr<Evaluator> make_vector_evaluator(const Job& job) {
  if (job.counter) return make_step_evaluator<VectorEvaluator>(job);
  const JobTables tables(job);
  if (const std::optional<SharingPlan> plan = plan_sharing(job, tables)) {
    return std::make_unique<SharingEvaluator>(job, tables, *plan);
  }
  return make_flat_evaluator<VectorEvaluator>(job, tables);
}

constexpr VectorKernel kKernel = {HWY_TARGET, kLanes, make_vector_evaluator, generate, deal};

}  // namespace
}  // namespace pitboss::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace pitboss {

const VectorKernel* vector_kernel(Backend backend) {
  // Each macro gives null where its target is not built.
  switch (backend) {
    case Backend::neon: return HWY_CHOOSE_NEON(kKernel);
    case Backend::ssse3: return HWY_CHOOSE_SSSE3(kKernel);
    case Backend::avx2: return HWY_CHOOSE_AVX2(kKernel);
    case Backend::avx512bw: return HWY_CHOOSE_AVX3(kKernel);
    case Backend::avx512: return HWY_CHOOSE_AVX3_DL(kKernel);
    default: return nullptr;
  }
}

bool runs_here(const VectorKernel& kernel) {
  // Highway's NEON target asks for the AES instructions too, but the kernel uses none.
  static const std::int64_t supported = hwy::SupportedTargets() | HWY_NEON;
  return (supported & kernel.highway_target) != 0;
}

}  // namespace pitboss
#endif
