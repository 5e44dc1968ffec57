#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "core/game/thresholds.hpp"
#include "core/stats/betting.hpp"

namespace pitboss {

struct NamedChart {
  std::string name;
  Chart chart;
};

// A strategy in the form that it was given.
struct Strategy : std::variant<Thresholds, NamedChart> {
  using variant::variant;

  // In a sweep each candidate may count in its own way.
  std::shared_ptr<const Counter> counter{};
  // If set, the counter's bets are still to be chosen: it is judged by the best within these.
  std::optional<BetLimits> open_bets{};
};

inline Chart chart_of(const Strategy& strategy) {
  const auto* thresholds = std::get_if<Thresholds>(&strategy);
  return thresholds != nullptr ? thresholds->chart() : std::get<NamedChart>(strategy).chart;
}

}  // namespace pitboss
