// The GPU backend. cuda.cu defines these, or no_cuda.cpp where there is no nvcc.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/kernel/evaluator.hpp"

namespace pitboss {

bool cuda_is_built();
// Why no GPU can be used, and the remedy.
std::optional<std::string> cuda_obstacle();
// Uses the first visible device. Throws std::runtime_error if any CUDA call fails.
std::unique_ptr<Evaluator> make_cuda_evaluator(const Job& job);

}  // namespace pitboss
