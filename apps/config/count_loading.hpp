// Turns the [count] keys into counters. Each function may throw InputError.
#pragma once

#include <vector>

#include "apps/config/strategies.hpp"
#include "core/stats/betting.hpp"

namespace pitboss {

// Refuses a count that the rules do not allow, and [count] keys with no count.
void check_count(const Config& config);

BetLimits bet_limits(const Config& config, const CountingSystem& system);

// One for each system with each ramp, for a player of this chart. None without a count.
std::vector<Counter> load_counters(const Config& config, const Chart& chart, const Note& note);

void refuse_several_counts(const Config& config, const std::string& why);

// For a command that plays one strategy.
std::optional<Counter> load_counter(const Config& config, const Chart& chart, const Note& note);

}  // namespace pitboss
