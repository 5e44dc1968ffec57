// What counting adds to the vocabulary of one lane.
#pragma once

#include <array>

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

// A flip for each cell of a chart.
class CellTable {
 public:
  void fill(const CellBytes& cells) { cells_ = cells; }

  // Idle lanes look up rubbish.
  constexpr int at(int row, int upcard) const {
    return cells_[std::min<unsigned>(row, hand_code::kRows - 1)][upcard];
  }

 private:
  CellBytes cells_{};
};

}  // namespace pitboss::scalar
