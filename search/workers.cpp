#include "search/workers.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <vector>

namespace pitboss {
namespace {

std::uint64_t ceil_div(std::uint64_t a, std::uint64_t b) { return (a + b - 1) / b; }

// Hands out sessions in whole vectors: many at first, and fewer as they run out, so that threads
// of any speed finish together.
class SessionQueue {
 public:
  SessionQueue(SessionRange sessions, int threads)
      : next_(sessions.begin), end_(sessions.end), shares_(4 * threads) {}

  bool empty() const { return next_ == end_; }

  SessionRange take() {
    SessionRange taken{next_, 0};
    do {
      const std::uint64_t wanted = taken.begin + (end_ - taken.begin) / shares_ + 1;
      taken.end = std::min(end_, ceil_div(wanted, kBatches) * kBatches);
    } while (!next_.compare_exchange_weak(taken.begin, taken.end));
    return taken;
  }

 private:
  std::atomic<std::uint64_t> next_;
  std::uint64_t end_;
  int shares_;
};

void evaluate_group(Backend backend, const Job& job, SessionRange sessions,
                    std::span<Tally> tallies) {
  const int threads = tbb::this_task_arena::max_concurrency();
  SessionQueue queue(sessions, threads);
  std::mutex adding;
  tbb::parallel_for(0, threads, [&](int) {
    if (queue.empty()) return;
    const std::unique_ptr<Evaluator> evaluator = make_evaluator(backend, job);
    for (SessionRange range = queue.take(); range.size() > 0; range = queue.take()) {
      evaluator->play(range);
    }
    const std::scoped_lock lock(adding);
    evaluator->drain_into(tallies);
  });
}

}  // namespace

int available_threads() { return tbb::info::default_concurrency(); }

void with_threads(int threads, const std::function<void()>& work) {
  // An arena alone would not go past the number of cores.
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(threads).execute(work);
}

void evaluate_in_parallel(Backend backend, const Job& job, SessionRange sessions,
                          std::span<Tally> tallies) {
  if (backend == Backend::cuda) {
    const std::unique_ptr<Evaluator> device = make_evaluator(backend, job);
    device->play(sessions);
    return device->drain_into(tallies);
  }
  const std::size_t candidates = job.candidates.size();
  const std::size_t groups = ceil_div(candidates, kCandidatesPerDeal);
  tbb::parallel_for(std::size_t{0}, groups, [&](std::size_t group) {
    const std::size_t first = candidates * group / groups;
    const std::size_t count = candidates * (group + 1) / groups - first;
    Job part = job;
    part.candidates = job.candidates.subspan(first, count);
    evaluate_group(backend, part, sessions, tallies.subspan(first, count));
  });
}

void evaluate_in_parallel(Backend backend, std::span<const Job> jobs, SessionRange sessions,
                          std::span<Tally> tallies) {
  std::vector<std::span<Tally>> parts;
  for (const Job& job : jobs) {
    parts.push_back(tallies.first(job.candidates.size()));
    tallies = tallies.subspan(job.candidates.size());
  }
  tbb::parallel_for(std::size_t{0}, jobs.size(), [&](std::size_t job) {
    evaluate_in_parallel(backend, jobs[job], sessions, parts[job]);
  });
}

}  // namespace pitboss
