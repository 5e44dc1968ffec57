#include "search/pacer.hpp"

#include <algorithm>

#include "search/stopwatch.hpp"
#include "search/workers.hpp"

namespace pitboss {
namespace {

std::size_t crowd_of(const Request& request) {
  return request.candidates() / std::max<std::size_t>(request.jobs.size(), 1);
}

}  // namespace

double work_per_session(const Request& request) {
  constexpr std::size_t kCostOfADeal = 3;  // in candidates
  double work = 0;
  for (const Job& job : request.jobs) {
    work += static_cast<double>(most_rounds(job.rules, job.games)) *
            static_cast<double>(job.candidates.size() + kCostOfADeal * deals_for(job));
  }
  return std::max(work, 1.0);
}

Appetite Pacer::appetite(const Request& request) const {
  std::size_t deals = 0;
  for (const Job& job : request.jobs) deals += deals_for(job);
  const std::size_t threads_per_deal =
      (resources_.threads - 1) / std::max<std::size_t>(deals, 1) + 1;
  const std::uint64_t fewest = resources_.backend == Backend::cuda ? sessions_to_fill_a_gpu(request)
                                                                   : threads_per_deal * kBatches;

  // A crowd that shared its rounds says little of how fast a few candidates will be.
  constexpr double kGainOfACrowd = 8;
  const double speed = 2 * crowd_of(request) < timed_crowd_ ? speed_ / kGainOfACrowd : speed_;

  // A step sets up each candidate on each thread that plays it, and adds up its tally. This much
  // work takes several times as long.
  constexpr double kWorkPerSetUp = 2e4;
  constexpr double kShortestStep = 0.002;  // seconds
  const double work =
      std::max(kWorkPerSetUp * static_cast<double>(request.candidates() * threads_per_deal),
               kShortestStep * speed);
  return {speed, fewest, static_cast<std::uint64_t>(work / work_per_session(request))};
}

void Pacer::step(const Request& request, SessionRange sessions, std::span<Tally> tallies) {
  const Stopwatch stopwatch;
  engine_.play(request.jobs, sessions, tallies);

  // A very short step is mostly overhead, so it shows only a speed that can surely be reached.
  constexpr double kSecondsToTell = 0.008;
  const double seconds = stopwatch.seconds();
  const double speed = work_per_session(request) * static_cast<double>(sessions.size()) /
                       std::max(seconds, kSecondsToTell);
  if (seconds <= kSecondsToTell && speed <= speed_) return;
  speed_ = speed;
  timed_crowd_ = crowd_of(request);
}

}  // namespace pitboss
