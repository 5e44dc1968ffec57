// Fixed work, for timing and for noticing any change of behaviour.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "search/driver.hpp"

namespace pitboss {

struct Workload {
  std::string_view name;
  Experiment experiment;
  std::vector<Chart> candidates;
};

// The textbook game and a casino game, each for one candidate and for many.
std::vector<Workload> standard_workloads();

// Plays a workload for at least this long.
Effort time_workload(const Workload& workload, const Resources& resources, double seconds);

// One number made from the tallies of a few sessions of each. It is the same on every backend.
std::uint32_t signature(const std::vector<Workload>& workloads, Backend backend);

}  // namespace pitboss
