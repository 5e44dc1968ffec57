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

// A byte for each row of a chart's table and each upcard's pips.
using CellBytes = std::array<SmallTable, hand_code::kRows>;

// An index as one byte: from some level up, it reverses one of a cell's choices.
namespace flip {
inline constexpr int kNone = INT8_MIN;
// Indices can change a cell in this many ways at the most.
inline constexpr int kLayers = 8;
// By a flip's two low bits.
inline constexpr SmallTable kChoice = {choice::kHit, choice::kDouble, choice::kSplit,
                                       static_cast<std::int8_t>(choice::kSurrender)};

// A flip applies if it is above INT8_MAX - 4 * level.
constexpr int of(int level, int which) { return INT8_MAX + 1 - 4 * level + which; }
}  // namespace flip

// A chart as it plays at the lowest count, and how higher counts change it.
struct IndexTables {
  IndexTables(const Job& job, const RuleTables& rules, const Chart& chart);

  ChartTables lowest;
  std::vector<CellBytes> layers;  // each has one flip or none for each cell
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
