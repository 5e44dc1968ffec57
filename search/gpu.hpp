// When to use a GPU, and how far to trust it.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "search/driver.hpp"

namespace pitboss {

// Long sessions cost in proportion to their games, so a sample needs only a few.
inline constexpr int kGamesInASample = 100;

// What the policy needs of a GPU.
struct Gpu {
  std::function<bool()> available;
  // Throws GpuError, and may by then have added to some of the tallies.
  std::function<void(std::span<const Job>, SessionRange, std::span<Tally>)> play;

  static Gpu real();
};

// Plays on the chosen backend, or on a GPU where that is allowed and faster.
class GpuPolicy {
 public:
  explicit GpuPolicy(const Resources& resources, Gpu gpu = Gpu::real());

  const Resources& resources() const { return resources_; }
  bool on_gpu() const { return resources_.backend == Backend::cuda; }

  // Moves to the GPU if the time left on the processor would repay the time that it takes to start.
  void consider(const Request& request, double seconds_left);

  // Adds the sessions to the tallies. A GPU that was not asked for must not cost the run, so if it
  // fails the processor takes over. One that disagrees with the processor throws.
  void play(std::span<const Job> jobs, SessionRange sessions, std::span<Tally> tallies);

 private:
  void check(const Job& job, SessionRange sessions);

  Resources resources_;
  Backend first_backend_;
  Gpu gpu_;
  std::vector<Job> checked_;  // one of each kind, without candidates
};

// Fewer sessions of this request would leave part of a GPU idle.
std::uint64_t sessions_to_fill_a_gpu(const Request& request);

}  // namespace pitboss
