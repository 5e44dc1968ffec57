// The results of a one-unit bet, by the count at which it was placed. Any ramp follows from them.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "core/stats/batches.hpp"

namespace pitboss {

// Sums over the rounds at one count, in points.
struct CountSums {
  Int128 rounds = 0;
  Int128 points = 0;
  Int128 points_squared = 0;

  constexpr CountSums& operator+=(const CountSums& other) {
    rounds += other.rounds;
    points += other.points;
    points_squared += other.points_squared;
    return *this;
  }
  constexpr bool operator==(const CountSums&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(rounds, points, points_squared);
  }
};

struct CountTable {
  // By level of the count and then by batch. Empty without a count.
  std::vector<std::array<CountSums, kBatches>> levels;

  CountTable& operator+=(const CountTable& other) {
    levels.resize(std::max(levels.size(), other.levels.size()));
    for (std::size_t level = 0; level < other.levels.size(); ++level) {
      for (int batch = 0; batch < kBatches; ++batch) {
        levels[level][batch] += other.levels[level][batch];
      }
    }
    return *this;
  }
  bool operator==(const CountTable&) const = default;
};

}  // namespace pitboss
