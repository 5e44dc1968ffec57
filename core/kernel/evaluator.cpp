#include "core/kernel/evaluator.hpp"

#include <stdexcept>
#include <string>

#include "core/kernel/cuda/cuda.hpp"
#include "core/kernel/reference.hpp"
#include "core/kernel/scalar/portable.hpp"
#include "core/kernel/vector/kernel.hpp"

namespace pitboss {

std::unique_ptr<Evaluator> make_evaluator(Backend backend, const Job& job) {
  if (const std::optional<std::string> obstacle = obstacle_to(backend)) {
    throw std::invalid_argument(std::string(name(backend)) + ": " + *obstacle);
  }
  switch (backend) {
    case Backend::reference: return make_reference_evaluator(job);
    case Backend::portable: return make_portable_evaluator(job);
    case Backend::cuda: return make_cuda_evaluator(job);
    default: return vector_kernel(backend)->make_evaluator(job);
  }
}

std::vector<Tally> evaluate(Backend backend, const Job& job, SessionRange sessions) {
  std::vector<Tally> tallies(job.candidates.size());
  const std::unique_ptr<Evaluator> evaluator = make_evaluator(backend, job);
  evaluator->play(sessions);
  evaluator->drain_into(tallies);
  return tallies;
}

}  // namespace pitboss
