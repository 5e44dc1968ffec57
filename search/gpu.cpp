#include "search/gpu.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

#include "core/kernel/cuda/cuda.hpp"
#include "search/workers.hpp"

namespace pitboss {
namespace {

// Jobs of one kind run the same code on the device.
bool same_kind(const Job& a, const Job& b) {
  return a.rules == b.rules && a.details == b.details &&
         a.opening.has_value() == b.opening.has_value() &&
         a.counter.has_value() == b.counter.has_value();
}

}  // namespace

Gpu Gpu::real() {
  return {[] { return is_available(Backend::cuda); },
          [](std::span<const Job> jobs, SessionRange sessions, std::span<Tally> tallies) {
            evaluate_in_parallel(Backend::cuda, jobs, sessions, tallies);
          }};
}

GpuPolicy::GpuPolicy(const Resources& resources, Gpu gpu)
    : resources_(resources), first_backend_(resources.backend), gpu_(std::move(gpu)) {}

void GpuPolicy::consider(const Request& request, double seconds_left) {
  constexpr double kSecondsToGain = 3;
  if (!resources_.gpu_if_faster || seconds_left < kSecondsToGain ||
      request.sessions.size() < sessions_to_fill_a_gpu(request)) {
    return;
  }
  resources_.gpu_if_faster = false;
  if (gpu_.available()) resources_.backend = Backend::cuda;
}

void GpuPolicy::play(std::span<const Job> jobs, SessionRange sessions, std::span<Tally> tallies) {
  if (on_gpu()) {
    try {
      for (const Job& job : jobs) check(job, sessions);
      std::vector<Tally> played(tallies.size());
      gpu_.play(jobs, sessions, played);
      return drain(played, tallies);
    } catch (const GpuError&) {
      if (first_backend_ == Backend::cuda) throw;
      resources_.backend = first_backend_;
    }
  }
  evaluate_in_parallel(resources_.backend, jobs, sessions, tallies);
}

// Plays a few sessions of the first job of each kind on the processor too.
void GpuPolicy::check(const Job& job, SessionRange sessions) {
  if (job.candidates.empty() ||
      std::ranges::any_of(checked_, [&](const Job& other) { return same_kind(job, other); })) {
    return;
  }
  Job sample = job;
  sample.games = std::min(job.games, kGamesInASample);
  sample.candidates =
      job.candidates.first(std::min<std::size_t>(job.candidates.size(), kCandidatesPerDeal));
  sessions.end = std::min(sessions.end, sessions.begin + 4 * kBatches);
  std::vector<Tally> played(sample.candidates.size());
  gpu_.play({&sample, 1}, sessions, played);
  if (played != evaluate(fastest_cpu_backend(), sample, sessions)) {
    throw std::runtime_error("the GPU's results differ from the processor's; set run.backend to " +
                             std::string(name(fastest_cpu_backend())) + ", and check the GPU");
  }
  sample.candidates = {};
  checked_.push_back(sample);
}

// Jobs take turns on the device, so each must fill it alone.
std::uint64_t sessions_to_fill_a_gpu(const Request& request) {
  constexpr std::uint64_t kDeviceThreads = 1 << 16;
  return kDeviceThreads * request.jobs.size() / std::max<std::size_t>(request.candidates(), 1) + 1;
}

}  // namespace pitboss
