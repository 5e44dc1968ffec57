#include "search/workers.hpp"

#include <tbb/global_control.h>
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

// Some of a job's candidates, and where their tallies go.
struct Group {
  const Job* job;
  std::span<const Chart> candidates;
  std::span<Tally> tallies;
};

std::vector<Group> split_into_groups(std::span<const Job> jobs, std::span<Tally> tallies) {
  std::vector<Group> groups;
  for (const Job& job : jobs) {
    std::span<const Chart> left = job.candidates;
    for (std::size_t deals = deals_for(job); deals > 0; --deals) {
      const std::size_t count = left.size() / deals;
      groups.push_back({&job, left.first(count), tallies.first(count)});
      left = left.subspan(count);
      tallies = tallies.subspan(count);
    }
  }
  return groups;
}

void evaluate_group(Backend backend, const Group& group, SessionRange sessions) {
  Job job = *group.job;
  job.candidates = group.candidates;
  const int threads = available_threads();
  SessionQueue queue(sessions, threads);
  std::mutex adding;
  tbb::parallel_for(0, threads, [&](int) {
    if (queue.empty()) return;
    const std::unique_ptr<Evaluator> evaluator = make_evaluator(backend, job);
    for (SessionRange range = queue.take(); range.size() > 0; range = queue.take()) {
      evaluator->play(range);
    }
    const std::scoped_lock lock(adding);
    evaluator->drain_into(group.tallies);
  });
}

// One job fills the device, so they take turns.
void evaluate_on_gpu(std::span<const Job> jobs, SessionRange sessions, std::span<Tally> tallies) {
  for (const Job& job : jobs) {
    if (job.candidates.empty()) continue;
    std::vector<Tally> played = evaluate(Backend::cuda, job, sessions);
    drain(played, tallies);
    tallies = tallies.subspan(played.size());
  }
}

}  // namespace

int available_threads() { return tbb::this_task_arena::max_concurrency(); }

void with_threads(int threads, const std::function<void()>& work) {
  if (threads == available_threads()) return work();
  // An arena alone would not go past the number of cores.
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(threads).execute(work);
}

void evaluate_in_parallel(Backend backend, const Job& job, SessionRange sessions,
                          std::span<Tally> tallies) {
  evaluate_in_parallel(backend, {&job, 1}, sessions, tallies);
}

void evaluate_in_parallel(Backend backend, std::span<const Job> jobs, SessionRange sessions,
                          std::span<Tally> tallies) {
  if (backend == Backend::cuda) return evaluate_on_gpu(jobs, sessions, tallies);
  // A thread takes whole groups while there are any, and only then helps with another's sessions.
  const std::vector<Group> groups = split_into_groups(jobs, tallies);
  tbb::parallel_for(
      std::size_t{0}, groups.size(),
      [&](std::size_t group) { evaluate_group(backend, groups[group], sessions); },
      tbb::simple_partitioner());
}

std::size_t deals_for(const Job& job) {
  return ceil_div(job.candidates.size(), kCandidatesPerDeal);
}

}  // namespace pitboss
