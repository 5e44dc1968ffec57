// Turns the [count] keys into counters. Each function may throw InputError.
#pragma once

#include <vector>

#include "apps/config/strategies.hpp"
#include "core/stats/betting.hpp"

namespace pitboss {

// Refuses a count that the rules do not allow, and [count] keys with no count.
void check_count(const Config& config);

BetLimits bet_limits(const Config& config, const CountingSystem& system);

// The built-in indices would be wrong plays on another system's scale, and unfair beside it. Drops
// them if a flag has brought in such a system, and otherwise refuses them.
void settle_indices(Config& config, const Note& note);

// The strategy with each system and each ramp. None without a count. A best ramp is left open.
std::vector<Strategy> with_each_count(const Config& config, Strategy strategy, const Note& note);
// Of a strategy that counts, in units.
int largest_bet(const Strategy& strategy);

void refuse_several_counts(const Config& config, const std::string& why);

// For a command that plays one strategy.
Strategy with_its_count(Config& config, const Strategy& strategy, const Note& note);

}  // namespace pitboss
