// The lockstep kernel on vectors, compiled once for each instruction set.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "core/kernel/evaluator.hpp"
#include "core/random/deal_plan.hpp"

namespace pitboss {

struct VectorKernel {
  std::int64_t highway_target;
  int lanes;  // sessions in a vector

  std::unique_ptr<Evaluator> (*make_evaluator)(const Job& job);

  // Its first two stages alone, for tests and benchmarks. Each works on `lanes` sessions from
  // `first.session`, a multiple of `lanes`, and fills its output as [position][lane].
  void (*generate)(const ShoeAddress& first, std::span<std::uint32_t> words);
  void (*deal)(const DealPlan& plan, const ShoeAddress& first, std::span<Card> cards);
};

// Null for a backend that has no vectors, or is not built.
const VectorKernel* vector_kernel(Backend backend);

bool runs_here(const VectorKernel& kernel);

}  // namespace pitboss
