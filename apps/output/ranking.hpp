// What a ranking is by, in words and figures.
#pragma once

#include <string>

#include "search/objective.hpp"

namespace pitboss {

// "mean score".
std::string describe(const Objective& objective);

// An amount of the objective, with the decimals that this uncertainty deserves.
std::string in_units(const Objective& objective, double amount, double uncertainty);

}  // namespace pitboss
