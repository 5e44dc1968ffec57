#include "search/driver.hpp"

#include <algorithm>
#include <utility>

#include "search/stopwatch.hpp"
#include "search/workers.hpp"

namespace pitboss {
namespace {

constexpr double kSecondsPerStep = 0.25;

// Works through a request in steps, each as long as the last one's speed suggests.
class Pacer {
 public:
  explicit Pacer(const Resources& resources) : resources_(resources) {}

  // Plays sessions from the front of `left`, and removes them.
  void step(const Job& job, SessionRange& left, std::span<Tally> tallies) {
    const double work_per_session =
        static_cast<double>(most_rounds(job.rules, job.games) * job.candidates.size());
    const auto vectors = static_cast<std::uint64_t>(work_ / work_per_session / kBatches);
    const std::uint64_t sessions =
        std::min(left.size(), std::max<std::uint64_t>(vectors, resources_.threads) * kBatches);

    const Stopwatch stopwatch;
    evaluate_in_parallel(resources_.backend, job, {left.begin, left.begin + sessions}, tallies);
    left.begin += sessions;
    const double growth = std::min(kSecondsPerStep / stopwatch.seconds(), kMostGrowth);
    // A request's short last step says little about the speed.
    if (left.size() > 0) work_ = work_per_session * static_cast<double>(sessions) * growth;
  }

 private:
  static constexpr double kMostGrowth = 32;

  Resources resources_;
  double work_ = 1e6;  // of the next step, in rounds at the most
};

double share_done(const Request& request, SessionRange left) {
  return static_cast<double>(left.begin - request.sessions.begin) /
         static_cast<double>(request.sessions.size());
}

}  // namespace

Effort run(Search& search, const Resources& resources,
           const std::function<void(const Progress&)>& report) {
  const Stopwatch stopwatch;
  std::uint64_t rounds = 0;
  with_threads(resources.threads, [&] {
    Pacer pacer(resources);
    while (const std::optional<Request> request = search.ask()) {
      std::vector<Tally> tallies(request->job.candidates.size());
      for (SessionRange left = request->sessions; left.size() > 0;) {
        pacer.step(request->job, left, tallies);
        if (!report) continue;
        report({search.progress(share_done(*request, left)),
                {resources, stopwatch.seconds(), rounds + rounds_in(tallies)}});
      }
      rounds += rounds_in(tallies);
      search.tell(std::move(tallies));
    }
  });
  return {resources, stopwatch.seconds(), rounds};
}

Forecast forecast(Search& search, const Resources& resources) {
  Request sample = search.ask().value();
  // Long sessions cost in proportion to their games, so a few games will do.
  const int games = sample.job.games;
  sample.job.games = std::min(games, 100);

  std::vector<Tally> tallies(sample.job.candidates.size());
  SessionRange left = sample.sessions;
  const Stopwatch stopwatch;
  with_threads(resources.threads, [&] {
    Pacer pacer(resources);
    while (left.size() > 0 && stopwatch.seconds() < kSecondsPerStep / 2) {
      pacer.step(sample.job, left, tallies);
    }
  });
  const double scale = games / search.progress(share_done(sample, left)) / sample.job.games;
  return {static_cast<double>(rounds_in(tallies)) * scale, stopwatch.seconds() * scale};
}

}  // namespace pitboss
