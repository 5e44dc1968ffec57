#include "search/driver.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

#include "core/kernel/cuda/cuda.hpp"
#include "search/stopwatch.hpp"
#include "search/workers.hpp"

namespace pitboss {
namespace {

constexpr double kSecondsPerStep = 0.25;
// Long sessions cost in proportion to their games, so a sample needs only a few.
constexpr int kGamesInASample = 100;

// Plays a few of the job's own sessions on the GPU and on the processor, and throws if they differ.
void check_gpu(Job job, SessionRange sessions) {
  job.games = std::min(job.games, kGamesInASample);
  job.candidates =
      job.candidates.first(std::min<std::size_t>(job.candidates.size(), kCandidatesPerDeal));
  sessions.end = std::min(sessions.end, sessions.begin + 4 * kBatches);
  if (evaluate(Backend::cuda, job, sessions) != evaluate(fastest_cpu_backend(), job, sessions)) {
    throw std::runtime_error("the GPU's results differ from the processor's; set run.backend to " +
                             std::string(name(fastest_cpu_backend())) + ", and check the GPU");
  }
}

// Works through requests in steps, each as long as the last one's speed suggests.
class Pacer {
 public:
  explicit Pacer(const Resources& resources)
      : resources_(resources), first_backend_(resources.backend) {}

  const Resources& resources() const { return resources_; }

  // Plays sessions from the front of `left`, and removes them.
  void step(const Request& request, SessionRange& left, std::span<Tally> tallies) {
    try {
      try_step(request, left, tallies);
    } catch (const GpuError&) {
      // A GPU that was not asked for must not cost the run. The failed step has added nothing.
      if (first_backend_ == Backend::cuda) throw;
      resources_.backend = first_backend_;
      work_ = kFirstWork;
      try_step(request, left, tallies);
    }
  }

  // Moves to a GPU, if that is allowed and would repay the time that it takes to start.
  void consider_gpu(const Request& request, double seconds_so_far, double done) {
    constexpr double kSecondsToJudge = 0.05;
    constexpr double kSecondsToGain = 3;
    if (!resources_.gpu_if_faster || seconds_so_far < kSecondsToJudge ||
        seconds_so_far * (1 - done) < kSecondsToGain * done ||
        request.sessions.size() * request.candidates() < kSessionsToFillAGpu) {
      return;
    }
    resources_.gpu_if_faster = false;
    if (is_available(Backend::cuda)) resources_.backend = Backend::cuda;
  }

 private:
  static constexpr double kFirstWork = 1e6;
  static constexpr double kMostGrowth = 32;
  static constexpr std::uint64_t kSessionsToFillAGpu = 1 << 16;

  void try_step(const Request& request, SessionRange& left, std::span<Tally> tallies) {
    const Job& job = request.jobs.front();
    const bool on_gpu = resources_.backend == Backend::cuda;
    if (on_gpu && !std::exchange(gpu_checked_, true)) check_gpu(job, left);

    const auto work_per_session =
        static_cast<double>(most_rounds(job.rules, job.games) * tallies.size());
    const std::uint64_t fewest = on_gpu ? kSessionsToFillAGpu / job.candidates.size() + 2 * kBatches
                                        : resources_.threads * kBatches;
    const auto wanted = static_cast<std::uint64_t>(work_ / work_per_session) / kBatches * kBatches;
    const std::uint64_t sessions = std::min(left.size(), std::max(wanted, fewest));

    const Stopwatch stopwatch;
    evaluate_in_parallel(resources_.backend, request.jobs, {left.begin, left.begin + sessions},
                         tallies);
    left.begin += sessions;
    const double growth = std::min(kSecondsPerStep / stopwatch.seconds(), kMostGrowth);
    // A request's short last step says little about the speed.
    if (left.size() > 0) work_ = work_per_session * static_cast<double>(sessions) * growth;
  }

  Resources resources_;
  Backend first_backend_;
  double work_ = kFirstWork;  // of the next step, in rounds at the most
  bool gpu_checked_ = false;
};

double share_done(const Request& request, SessionRange left) {
  return static_cast<double>(left.begin - request.sessions.begin) /
         static_cast<double>(request.sessions.size());
}

}  // namespace

Effort run(Search& search, const Resources& resources,
           const std::function<void(const Progress&)>& report) {
  const Stopwatch stopwatch;
  Pacer pacer(resources);
  std::uint64_t rounds = 0;
  with_threads(resources.threads, [&] {
    while (const std::optional<Request> request = search.ask()) {
      std::vector<Tally> tallies(request->candidates());
      for (SessionRange left = request->sessions; left.size() > 0;) {
        pacer.step(*request, left, tallies);
        const double done = search.progress(share_done(*request, left));
        pacer.consider_gpu(*request, stopwatch.seconds(), done);
        if (report)
          report({done, {pacer.resources(), stopwatch.seconds(), rounds + rounds_in(tallies)}});
      }
      rounds += rounds_in(tallies);
      search.tell(std::move(tallies));
    }
  });
  return {pacer.resources(), stopwatch.seconds(), rounds};
}

Forecast forecast(Search& search, const Resources& resources) {
  Request sample = search.ask().value();
  const int games = sample.jobs.front().games;
  for (Job& job : sample.jobs) job.games = std::min(games, kGamesInASample);
  std::vector<Tally> tallies(sample.candidates());
  SessionRange left = sample.sessions;
  const auto done = [&] {
    return search.progress(share_done(sample, left)) * sample.jobs.front().games / games;
  };

  // Only the last step shows the full speed: the earlier ones are small, or start the backend.
  constexpr int kSteps = 4;
  Pacer pacer(resources);
  double seconds = 0;
  with_threads(resources.threads, [&] {
    const Stopwatch all;
    for (int step = 0; step < kSteps && left.size() > 0; ++step) {
      const double before = done();
      const Stopwatch stopwatch;
      pacer.step(sample, left, tallies);
      seconds = stopwatch.seconds() / (done() - before);
      const Backend timed = pacer.resources().backend;
      pacer.consider_gpu(sample, all.seconds(), done());
      if (pacer.resources().backend != timed) step = -1;
    }
  });
  return {static_cast<double>(rounds_in(tallies)) / done(), seconds, pacer.resources()};
}

}  // namespace pitboss
