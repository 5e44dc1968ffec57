// The tables that counting adds. As with the others, core/game gives every entry.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/kernel/steps/tables.hpp"

namespace pitboss {

// Lanes hold a tag in halves, and this much more, so that it is never negative.
inline constexpr int kTagBias = kHalves * kMaxTag;

// What the candidates of a job have in common.
struct CountTables {
  explicit CountTables(const Job& job);

  CountingSystem system;
  CountLevels levels;
  ShoeCount fresh_shoe;
  SmallTable tag{};           // by pips
  SmallTable insure_above{};  // by the upcard's pips: the highest level with no insurance
  bool plays_by_count;        // whether anything but the bet depends on the count
  bool tallies_first_decision;
};

// What indices come to: above some level of the count, a cell has other choices.
struct Change {
  // Indices can change a cell this many times at the most.
  static constexpr int kMostPerCell = 2 * static_cast<int>(kDecisions.size());

  std::int8_t row;
  std::int8_t upcard;  // pips
  std::int8_t above;
  std::int8_t choices;
};

// A chart as it plays at the lowest count, and how higher counts change it.
struct IndexTables {
  IndexTables(const Job& job, const RuleTables& rules, const Chart& chart);

  ChartTables lowest;
  std::vector<Change> changes;  // each cell's in rising order of level
};

struct CountingTables {
  explicit CountingTables(const Job& job);

  struct Shared : RuleTables {
    CountTables count;
  };

  Shared rules;
  std::vector<IndexTables> charts;
};

}  // namespace pitboss
