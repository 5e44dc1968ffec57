#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>

#include "core/game/thresholds.hpp"
#include "core/stats/betting.hpp"

namespace pitboss {

struct NamedChart {
  std::string name;
  Chart chart;
};

// How to play, in the form that it was given, and how to count.
struct Strategy {
  Strategy() = default;
  Strategy(const Thresholds& thresholds) : play(thresholds) {}
  Strategy(NamedChart chart) : play(std::move(chart)) {}

  // One of these is null.
  const Thresholds* thresholds() const { return std::get_if<Thresholds>(&play); }
  const NamedChart* named_chart() const { return std::get_if<NamedChart>(&play); }

  std::variant<Thresholds, NamedChart> play;
  // In a sweep each candidate may count in its own way.
  std::shared_ptr<const Counter> counter;
  // If set, the counter's bets are still to be chosen: it is judged by the best within these.
  std::optional<BetLimits> open_bets;
};

inline Chart chart_of(const Strategy& strategy) {
  const Thresholds* thresholds = strategy.thresholds();
  return thresholds != nullptr ? thresholds->chart() : strategy.named_chart()->chart;
}

}  // namespace pitboss
