#include "search/engine.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

#include "search/workers.hpp"

namespace pitboss {

Engine::Engine(Backend backend)
    : Engine(backend, [](auto... arguments) { evaluate_in_parallel(arguments...); }) {}

Engine::Engine(Backend backend, Play play) : backend_(backend), play_(std::move(play)) {}

void Engine::play(std::span<const Job> jobs, SessionRange sessions, std::span<Tally> tallies) {
  if (backend_ == Backend::cuda) {
    for (const Job& job : jobs) check_gpu(job, sessions);
  }
  play_(backend_, jobs, sessions, tallies);
}

// Plays a few sessions of the first job of each kind on the processor too.
void Engine::check_gpu(const Job& job, SessionRange sessions) {
  if (job.candidates.empty()) return;
  const JobTables tables(job);
  const Kind kind = {.rules = job.rules,
                     .step = tables.kind,
                     .alone = job.candidates.size() == 1,
                     .details = job.details,
                     .forced = job.opening.has_value(),
                     .counts = job.counter.has_value()};
  if (std::ranges::find(checked_, kind) != checked_.end()) return;

  // The candidate that needs the fullest step must be among them.
  const std::size_t fullest =
      std::ranges::max_element(tables.charts, {}, &ChartTables::kind) - tables.charts.begin();
  const std::size_t size = std::min<std::size_t>(job.candidates.size(), kCandidatesPerDeal);
  Job sample = job;
  sample.games = std::min(job.games, kGamesInASample);
  sample.candidates = job.candidates.subspan(std::min(fullest, job.candidates.size() - size), size);
  sessions.end = std::min(sessions.end, sessions.begin + 4 * kBatches);
  std::vector<Tally> played(sample.candidates.size());
  play_(backend_, {&sample, 1}, sessions, played);
  if (played != evaluate(fastest_cpu_backend(), sample, sessions)) {
    throw std::runtime_error("the GPU's results differ from the processor's; set run.backend to " +
                             std::string(name(fastest_cpu_backend())) + ", and check the GPU");
  }
  checked_.push_back(kind);
}

// Jobs take turns on the device, so each must fill it alone.
std::uint64_t sessions_to_fill_a_gpu(const Request& request) {
  constexpr std::uint64_t kDeviceThreads = 1 << 16;
  return kDeviceThreads * request.jobs.size() / std::max<std::size_t>(request.candidates(), 1) + 1;
}

}  // namespace pitboss
