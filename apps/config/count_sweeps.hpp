// Counts as the candidates of a sweep. Each function may throw InputError.
#pragma once

#include "apps/config/strategies.hpp"

namespace pitboss {

// Fills in what a search of tags implies, and refuses what contradicts it.
void resolve_count_search(Config& config, const Note& note);

// Refuses too many systems and ramps.
void check_number_of_counts(const Config& config);

// The counters that the strategies of a space are to be played with; none without a count. Each
// comes with the strategy that a best ramp is fitted to: the only one, or else basic strategy.
std::vector<Strategy> load_counts(const Space& space, Config& table, Solver& solver,
                                  const Note& note);

// What evolution searches, and what it starts from.
struct Stock {
  Species species;
  Space given;
};

Stock load_tag_stock(Config& table, Solver& solver, const Note& note);

}  // namespace pitboss
