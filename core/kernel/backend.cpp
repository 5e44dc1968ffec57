#include "core/kernel/backend.hpp"

#include "core/kernel/cuda/cuda.hpp"
#include "core/kernel/vector/kernel.hpp"

namespace pitboss {
namespace {

std::vector<Backend> backends_that(bool (*qualify)(Backend)) {
  std::vector<Backend> backends;
  for (std::size_t number = 0; number < kBackendNames.size(); ++number) {
    const auto backend = static_cast<Backend>(number);
    if (qualify(backend)) backends.push_back(backend);
  }
  return backends;
}

bool is_available_cpu(Backend backend) { return backend != Backend::cuda && is_available(backend); }

}  // namespace

bool is_built(Backend backend) {
  if (backend == Backend::cuda) return cuda_is_built();
  return backend <= Backend::portable || vector_kernel(backend) != nullptr;
}

std::optional<std::string> obstacle_to(Backend backend) {
  if (backend == Backend::cuda) return cuda_obstacle();
  if (backend <= Backend::portable || (is_built(backend) && runs_here(*vector_kernel(backend)))) {
    return std::nullopt;
  }
  return "this processor lacks its instructions";
}

std::vector<Backend> built_backends() { return backends_that(is_built); }
std::vector<Backend> available_backends() { return backends_that(is_available); }
Backend fastest_cpu_backend() { return backends_that(is_available_cpu).back(); }

}  // namespace pitboss
