// What counting adds to the vocabulary of one lane.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "core/kernel/steps/count_tables.hpp"

namespace pitboss::scalar {

using RunningCount = int;  // in halves

struct Reading {
  RunningCount count;
  int divisor;
};

// Turns running counts into levels. `left` is the cards in the shoe.
class CountReader {
 public:
  explicit CountReader(const CountTables& tables)
      : system_(tables.system), levels_(tables.levels), start_(tables.fresh_shoe.running()) {
    for (int unseen = 0; unseen <= tables.fresh_shoe.unseen(); ++unseen) {
      divisors_[unseen] = static_cast<std::int16_t>(system_.divisor(unseen));
    }
  }

  constexpr RunningCount start() const { return start_; }
  static constexpr RunningCount add(RunningCount count, int tag) { return count + tag - kTagBias; }

  constexpr int level(RunningCount count, int left) const {
    return level_without({count, divisors_[left]}, kTagBias);
  }
  // For when a hole card is unseen too.
  constexpr Reading read(RunningCount count, int left) const {
    return {count, divisors_[left + 1]};
  }
  constexpr int level_without(const Reading& reading, int tag) const {
    return levels_.level_of(system_.divide(reading.count - tag + kTagBias, reading.divisor));
  }

 private:
  CountingSystem system_;
  CountLevels levels_;
  int start_;
  std::array<std::int16_t, kMaxDecks * kCardsPerDeck + 1> divisors_{};
};

// A chart's changes: each cell's first, then each one's second, and so on.
class ChangeTable {
 public:
  explicit ChangeTable(const std::vector<Change>& changes) {
    for (const Change& change : changes) {
      int layer = 0;
      while (layers_.at(layer)[change.row][change.upcard].above != kNever) ++layer;
      layers_[layer][change.row][change.upcard] = {change.above, change.choices};
      size_ = std::max(size_, layer + 1);
    }
  }

  constexpr int amend(int choices, int row, int upcard, int level) const {
    // Idle lanes look up rubbish.
    const auto safe_row = std::min<unsigned>(row, hand_code::kRows - 1);
    for (int layer = 0; layer < size_; ++layer) {
      const Entry entry = layers_[layer][safe_row][upcard];
      choices = level > entry.above ? entry.choices : choices;
    }
    return choices;
  }

 private:
  static constexpr int kNever = INT8_MAX;

  struct Entry {
    std::int8_t above = kNever;
    std::int8_t choices = 0;
  };
  using Layer = std::array<std::array<Entry, kRanks + 1>, hand_code::kRows>;

  std::array<Layer, Change::kMostPerCell> layers_{};
  int size_ = 0;
};

}  // namespace pitboss::scalar
