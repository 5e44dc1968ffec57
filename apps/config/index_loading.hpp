#pragma once

#include "apps/config/strategies.hpp"

namespace pitboss {

// Those of count.indices, with a note of any that are idle or look mistaken. Throws InputError.
Indices load_indices(const Config& config, const CountingSystem& system, const Chart& chart,
                     const Note& note);

}  // namespace pitboss
