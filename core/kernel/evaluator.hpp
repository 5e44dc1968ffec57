// The one seam between searching and simulating: a job and some sessions in, tallies out.
#pragma once

#include <memory>
#include <vector>

#include "core/kernel/backend.hpp"
#include "core/kernel/job.hpp"
#include "core/stats/tally.hpp"

namespace pitboss {

// Plays one job on the calling thread. The job's candidates must outlive it.
class Evaluator {
 public:
  virtual ~Evaluator() = default;

  virtual void play(SessionRange sessions) = 0;
  // Adds all that has been played to one tally for each candidate, and starts afresh.
  virtual void drain_into(std::span<Tally> tallies) = 0;
};

// Beyond this many candidates an evaluator outgrows the cache, and dealing again costs less.
inline constexpr int kCandidatesPerDeal = 128;

// Requires a backend that is_available().
std::unique_ptr<Evaluator> make_evaluator(Backend backend, const Job& job);

std::vector<Tally> evaluate(Backend backend, const Job& job, SessionRange sessions);

}  // namespace pitboss
