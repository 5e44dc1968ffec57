// The GPU backend. cuda.cu defines these, or no_cuda.cpp where there is no nvcc.
#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include "core/kernel/evaluator.hpp"

namespace pitboss {

// A CUDA call failed.
class GpuError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

bool cuda_is_built();
// Chooses among the visible devices, counting round if there are fewer. It must come before any
// other use of a GPU, and does not wake the driver.
void choose_cuda_device(int number);
// Why no GPU can be used, and the remedy.
std::optional<std::string> cuda_obstacle();
// It and its evaluator throw GpuError.
std::unique_ptr<Evaluator> make_cuda_evaluator(const Job& job);

}  // namespace pitboss
