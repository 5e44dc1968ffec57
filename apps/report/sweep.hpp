#pragma once

#include <cstddef>
#include <string>

#include "apps/config/config.hpp"

namespace pitboss {

// What a sweep sets out to do, as a paragraph.
std::string sweep_plan(const Config& config, std::size_t candidates);

}  // namespace pitboss
