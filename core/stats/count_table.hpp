// The results of a one-unit bet, by the count at which it was placed. Any ramp follows from them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "core/game/count.hpp"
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

// The same sums in two words, for a few passes through a shoe.
class alignas(16) RecentCountSums {
 public:
  // A pass has at most 139 rounds, of at most 18,000 points.
  static constexpr int kMostPasses = 512;

  static constexpr RecentCountSums of_round(std::int64_t points) {
    RecentCountSums sums;
    sums.points_and_rounds_ = points * (std::int64_t{1} << 32) + 1;
    sums.points_squared_ = points * points;
    return sums;
  }

  constexpr std::int32_t rounds() const { return static_cast<std::int32_t>(points_and_rounds_); }
  constexpr std::int32_t points() const {
    return static_cast<std::int32_t>(points_and_rounds_ >> 32);
  }
  constexpr CountSums widened() const { return {rounds(), points(), points_squared_}; }

  constexpr RecentCountSums& operator+=(RecentCountSums other) {
    points_and_rounds_ += other.points_and_rounds_;
    points_squared_ += other.points_squared_;
    return *this;
  }

 private:
  std::int64_t points_and_rounds_ = 0;
  std::int64_t points_squared_ = 0;
};

struct CountTable {
  // For each of the CountLevels, and then by batch. Empty until a counter has played.
  std::vector<std::array<CountSums, kBatches>> levels;

  void add(int level, int batch, const CountSums& sums) {
    if (sums.rounds == 0) return;
    levels.resize(CountLevels::kCount);
    levels[level][batch] += sums;
  }

  Int128 points_squared() const {
    Int128 sum = 0;
    for (const auto& batches : levels) {
      for (const CountSums& sums : batches) sum += sums.points_squared;
    }
    return sum;
  }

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
