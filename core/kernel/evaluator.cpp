#include "core/kernel/evaluator.hpp"

#include <stdexcept>
#include <string>

#include "core/kernel/lockstep.hpp"
#include "core/kernel/reference.hpp"

namespace pitboss {

std::unique_ptr<Evaluator> make_evaluator(Backend backend, const Job& job) {
  if (!is_available(backend)) {
    throw std::invalid_argument("backend " + std::string(name(backend)) + " cannot run here");
  }
  if (backend == Backend::reference) return make_reference_evaluator(job);
  return lockstep_kernel(backend)->make_evaluator(job);
}

std::vector<Tally> evaluate(Backend backend, const Job& job, SessionRange sessions) {
  std::vector<Tally> tallies(job.candidates.size());
  const std::unique_ptr<Evaluator> evaluator = make_evaluator(backend, job);
  evaluator->play(sessions);
  evaluator->drain_into(tallies);
  return tallies;
}

}  // namespace pitboss
