// How the kernel holds a hand in one byte, so that drawing a card is a subtraction.
//
//   code     <= 0   1 ... 10      11 ... 21     22 ... 31     32 ... 41
//   total    bust   hard 21..12   soft 21..11   hard 21..12   hard 11..2
//
// A card lowers the code by its pips, so a soft hand that overflows turns hard by itself. An ace
// drawn to a hand in the last range falls a further 21, among the soft hands. The second range of
// hard 21..12 is where small hands land; a table lookup folds it onto the first.
#pragma once

#include "core/game/hand.hpp"

namespace pitboss::hand_code {

inline constexpr int kBust = 0;
inline constexpr int kAceDrop = 21;
inline constexpr int kTotals = 42;
// Hands that are more than their totals.
inline constexpr int kNatural = 42;
inline constexpr int kSurrendered = 43;
inline constexpr int kAbsent = 44;  // the place of a hand that no split has made
inline constexpr int kCount = 48;

constexpr int of(Total total) {
  if (total.bust()) return kBust;
  const int room = kTwentyOne - total.hard_value();
  return 1 + room + (total.soft || total.value >= 12 ? 0 : kAceDrop);
}

// Requires a code below kTotals.
constexpr Total total_of(int code) {
  if (code > kAceDrop) return hard_total(kTwentyOne + 1 + kAceDrop - code);
  const int hard_value = kTwentyOne + 1 - code;
  return hard_value <= 11 ? soft_total(hard_value + 10) : hard_total(hard_value);
}

// In a chart's table a pair takes the row that folding has left free.
inline constexpr int kPairRows = kAceDrop;
constexpr int pair_row(Card card) { return kPairRows + pips(card); }
inline constexpr int kRows = of(hard_total(4)) + 1;

}  // namespace pitboss::hand_code
