#include "core/kernel/backend.hpp"

#include "core/kernel/lockstep.hpp"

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

bool kernel_runs_here(Backend backend) {
  const LockstepKernel* kernel = lockstep_kernel(backend);
  return kernel != nullptr && runs_here(*kernel);
}

}  // namespace

bool is_built(Backend backend) {
  return backend == Backend::reference || lockstep_kernel(backend) != nullptr;
}

bool is_available(Backend backend) {
  return backend == Backend::reference || kernel_runs_here(backend);
}

std::vector<Backend> built_backends() { return backends_that(is_built); }
std::vector<Backend> available_backends() { return backends_that(is_available); }
Backend fastest_cpu_backend() { return backends_that(kernel_runs_here).back(); }

}  // namespace pitboss
