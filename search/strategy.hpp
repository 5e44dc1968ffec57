#pragma once

#include <string>
#include <variant>

#include "core/game/thresholds.hpp"

namespace pitboss {

struct NamedChart {
  std::string name;
  Chart chart;
};

// A strategy in the form that it was given.
using Strategy = std::variant<Thresholds, NamedChart>;

inline Chart chart_of(const Strategy& strategy) {
  const auto* thresholds = std::get_if<Thresholds>(&strategy);
  return thresholds != nullptr ? thresholds->chart() : std::get<NamedChart>(strategy).chart;
}

}  // namespace pitboss
