// Turns the [strategy] and [search] keys into candidates. Both functions fill the keys' defaults
// into the config, read any charts, and throw InputError.
#pragma once

#include <functional>
#include <string>

#include "apps/config/config.hpp"
#include "core/exact/solver.hpp"

namespace pitboss {

using Note = std::function<void(const std::string&)>;

Strategy load_strategy(Config& config, Solver& solver, const Note& note);
Space load_space(Config& config, Solver& solver, const Note& note);

}  // namespace pitboss
