// The kernel's lookup tables. The kernel knows no rule of blackjack: every entry here is the answer
// of a function in core/game.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/kernel/job.hpp"
#include "core/kernel/steps/hand_code.hpp"

namespace pitboss {

constexpr std::int8_t byte(int value) { return static_cast<std::int8_t>(value); }

template <std::size_t kSize>
using Bytes = std::array<std::int8_t, kSize>;
using SmallTable = Bytes<16>;  // by a card's pips, or by a finish
using HandTable = Bytes<hand_code::kCount>;

// A finish is all that settling needs to know about a hand. Tables hold it negated, so the sign of
// a byte tells a finished hand from the code of one that still draws.
namespace finish {
inline constexpr int kBust = 0;
inline constexpr int kSeventeen = 1;  // and so on, up to 21
inline constexpr int kTwentyOne = 5;
inline constexpr int kNatural = 6;
inline constexpr int kDealerCount = 7;
inline constexpr int kLow = 7;  // 16 or less
inline constexpr int kSurrendered = 8;
inline constexpr int kAbsent = 9;
}  // namespace finish

// A byte of a chart's table serves two upcards, one in its even bits and one in its odd bits. The
// actions are in order of precedence, so among those allowed the highest bit wins.
namespace choice {
inline constexpr int kHit = 0x03;
inline constexpr int kDouble = 0x0C;
inline constexpr int kSplit = 0x30;
inline constexpr int kSurrender = 0xC0;
inline constexpr int kEvenUpcard = 0x55;
inline constexpr int kOddUpcard = 0xAA;

constexpr int of(Action action) {
  constexpr std::array<int, kActions.size()> kBits = {0, kHit, kDouble, kSplit, kSurrender};
  return kBits[static_cast<int>(action)];
}
}  // namespace choice

// A cell's first choice, then what it does where that is not allowed, and so on. A pair's row is
// used only where it may split.
template <class Decide>
int choices_of(Actions allowed, const Decide& decide) {
  const Action action = decide(allowed);
  if (action == Action::stand || action == Action::split) return choice::of(action);
  allowed.remove(action);
  return choice::of(action) | choices_of(allowed, decide);
}

constexpr int table_row(Row row) {
  return row.is_pair() ? hand_code::pair_row(row.pair_card()) : hand_code::of(row.total());
}

struct RuleTables {
  explicit RuleTables(const Rules& rules);

  // By pips.
  SmallTable one_card{};                   // the code of a hand of that card alone
  SmallTable ace_drop{};                   // its pips, and an ace's further drop
  SmallTable after_split{};                // the choices of a split hand that has its second card
  SmallTable twin{};                       // its pips if such a hand may split again, or zero
  SmallTable column{};                     // where that upcard's rows start in ChartTables::choices
  SmallTable half{};                       // which bits of those rows it has
  std::array<SmallTable, 2> upcard_bit{};  // its bit in each of ChartTables::hits

  // By hand code.
  HandTable folded{};
  HandTable player_finish{};
  HandTable dealer{};  // folded if the dealer draws, and otherwise the finish

  // By the dealer's finish: one bit each, from 2 up so that none is less than a stake.
  SmallTable dealer_bit{};
  // By the player's finish: the bits of the dealer's finishes against which this happens.
  SmallTable wins{};
  SmallTable wins_blackjack{};
  SmallTable loses{};
  SmallTable loses_half{};

  // By the bets on hands that did not bust: how many a dealer's natural gives back.
  SmallTable returned{};
  // By a round's blackjacks: it wins with more half bets than the first, loses with fewer than the
  // second.
  SmallTable wins_above{};
  SmallTable loses_below{};

  int max_splits = 0;
  int natural_total = 0;         // the code of two cards that are a natural; no hand's, if none are
  int choices_against_peek = 0;  // what the player may do before the dealer shows a natural
  bool dealer_plays_after_bust = false;
  bool dealer_checks_after_surrender = false;

  // By row and chart code: the choices that the code stands for.
  std::array<std::array<std::uint8_t, kCodes>, Row::kCount> choices{};
};

// From the simplest step that can play a chart to the fullest.
enum class StepKind : std::uint8_t { blind, by_upcard, casino, no_hole_card };

struct ChartTables {
  ChartTables(const RuleTables& rules, const Chart& chart);

  void set_choices(const RuleTables& rules, Row row, Card upcard, int chosen);

  static constexpr int kChoices = 208;  // five columns of rows, rounded up to whole vectors
  Bytes<kChoices> choices{};

  // By hand code, for charts that only hit and stand.
  std::array<HandTable, 2> hits{};  // a bit for each upcard
  HandTable blind{};                // folded if the player hits, and otherwise the finish

  StepKind kind = StepKind::blind;
};

struct JobTables {
  explicit JobTables(const Job& job);

  RuleTables rules;
  std::vector<ChartTables> charts;
  StepKind kind;
};

}  // namespace pitboss
