#include <stdexcept>

#include "core/kernel/cuda/cuda.hpp"

namespace pitboss {

bool cuda_is_built() { return false; }
void choose_cuda_device(int /*number*/) {}

std::optional<std::string> cuda_obstacle() {
  return "this build has no GPU code (build afresh with nvcc 12 or later on the PATH)";
}

std::unique_ptr<Evaluator> make_cuda_evaluator(const Job& /*job*/) {
  throw std::logic_error(*cuda_obstacle());
}

}  // namespace pitboss
