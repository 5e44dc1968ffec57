// Turns the [strategy] and [search] keys into candidates. These functions fill the keys' defaults
// into the config, read any charts, and throw InputError.
#pragma once

#include <functional>
#include <string>

#include "apps/config/config.hpp"
#include "core/exact/solver.hpp"
#include "search/evolve/species.hpp"

namespace pitboss {

using Note = std::function<void(const std::string&)>;

Strategy load_strategy(Config& config, Solver& solver, const Note& note);
// What a grid or a race lists.
Space load_space(Config& config, Solver& solver, const Note& note);
// What evolution starts from, which may be nothing, and what it searches.
Space load_starts(Config& config, Solver& solver, const Note& note);
Species load_species(Config& config);

}  // namespace pitboss
