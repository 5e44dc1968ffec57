#pragma once

#include <string>

#include "apps/config/config.hpp"

namespace pitboss {

// What `simulate` sets out to do, as a paragraph.
std::string simulate_plan(const Config& config, const Strategy& strategy);

}  // namespace pitboss
