#pragma once

#include <string>

#include "core/game/chart.hpp"

namespace pitboss {

// A line of upcards, then every row from H4 to PA.
std::string to_csv(const Chart& chart);

}  // namespace pitboss
