// The [count] keys.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/game/ramp.hpp"

namespace pitboss {

// Of systems times ramps.
inline constexpr std::size_t kMostCounts = 1000;

struct IndicesSource {
  std::string name = "none";
  std::filesystem::path path{};  // empty unless it is a file
};

struct CountConfig {
  std::vector<Tags> systems = {Tags{}};  // tags of zero are no count
  Rounding rounding = Rounding::floor;
  DecksLeft decks_left = DecksLeft::exact;
  std::optional<int> start;
  std::vector<std::optional<Ramp>> ramps = {Ramp()};  // nothing stands for the best
  int spread = 8;
  std::optional<int> sit_out_below;
  IndicesSource indices;
  std::optional<double> bankroll;  // money
  double risk = 0.05;

  bool counts() const { return systems != std::vector{Tags{}}; }
  CountingSystem system(const Tags& tags) const {
    return {tags, rounding, decks_left, imbalance(tags) == 0 ? std::nullopt : start};
  }
  double bankroll_for(double bet) const { return bankroll.value_or(1000 * bet); }
  std::vector<std::filesystem::path> files() const { return {indices.path}; }
};

}  // namespace pitboss
