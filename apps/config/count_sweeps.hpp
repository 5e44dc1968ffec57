// Counts as the candidates of a sweep. Each function may throw InputError.
#pragma once

#include "apps/config/strategies.hpp"

namespace pitboss {

// Fills in what a search of tags implies, and refuses what contradicts it.
void resolve_count_search(Config& config);

// Has each strategy of a grid or a race played with each system and ramp.
void add_counts(Space& space, Config& table, Solver& solver, const Note& note);

// What evolution searches, and what it starts from.
struct Stock {
  Species species;
  Space given;
};

// Gives evolving thresholds or charts the config's count, if it has one.
void add_count(Stock& stock, Config& table, Solver& solver, const Note& note);
Stock load_tag_stock(Config& table, Solver& solver, const Note& note);

}  // namespace pitboss
