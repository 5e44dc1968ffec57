#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "apps/commands/context.hpp"
#include "apps/output/numbers.hpp"
#include "apps/output/words.hpp"
#include "search/stopwatch.hpp"
#include "search/workloads.hpp"

namespace pitboss {
namespace {

constexpr double kSecondsEach = 0.15;

// Each backend on one thread, and then the chosen one on all.
std::vector<Resources> setups(const Config& config) {
  std::vector<Resources> all;
  for (const Backend backend : available_backends()) {
    if (config.run.backend.value_or(backend) == backend) all.push_back({backend, 1});
  }
  const Resources chosen = config.resources();
  if (chosen.threads > 1 && chosen.backend != Backend::cuda) all.push_back(chosen);
  return all;
}

}  // namespace

void bench(Context& context) {
  const Stopwatch stopwatch;
  const std::vector<Workload> workloads = standard_workloads();
  const std::vector<Resources> to_time = setups(context.config());
  if (context.has("dry-run")) {
    const std::size_t timings = to_time.size() * workloads.size();
    return print(fmt::format("{} would take about {}.\n", counted(timings, "timing"),
                             duration(2 * kSecondsEach * static_cast<double>(timings))));
  }

  const std::string right = fmt::format("{:08x}", signature(workloads, Backend::reference));
  Json entries;
  std::uint64_t rounds = 0;
  for (const Resources& resources : to_time) {
    const std::string backend(name(resources.backend));
    if (fmt::format("{:08x}", signature(workloads, resources.backend)) != right) {
      throw std::runtime_error(backend +
                               " disagrees with the plain engine; do not trust this build");
    }
    for (const Workload& workload : workloads) {
      const Effort effort = time_workload(workload, resources, kSecondsEach);
      rounds += effort.rounds;
      entries.push_back({{"backend", backend},
                         {"threads", resources.threads},
                         {"work", workload.name},
                         {"candidates", workload.candidates.size()},
                         {"rounds_per_second", effort.rounds_per_second()},
                         {"signature", right}});
    }
  }
  context.publish({.entries = entries.size(),
                   .entry = [&](std::size_t timing) { return entries[timing]; },
                   .effort = {context.config().resources(), stopwatch.seconds(), rounds}});
}

}  // namespace pitboss
