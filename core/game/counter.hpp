// All that a counter adds to a chart.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/game/count.hpp"
#include "core/game/indices.hpp"
#include "core/game/round.hpp"

namespace pitboss {

inline constexpr int kMaxUnits = 1000;

// The units bet at each of the CountLevels. A round with no bet is still played.
using Bets = std::array<std::int16_t, CountLevels::kCount>;

inline constexpr Bets kFlatBets = [] {
  Bets bets{};
  bets.fill(1);
  return bets;
}();

// Requires a cut card, a finite shoe and a shown upcard, and indices among the CountLevels.
struct Counter {
  CountingSystem system{};
  Indices indices{};
  Bets bets = kFlatBets;

  constexpr int largest_bet() const { return std::ranges::max(bets); }
  constexpr bool operator==(const Counter&) const = default;
};

// Counts the card that the round is about to take.
constexpr void count_card(ShoeCount& count, const Round& round, Card card) {
  const bool hole_card = round.awaits() == Round::Awaits::opening_card && round.dealers_card() &&
                         round.dealer().cards == 1;
  hole_card ? count.hide(card) : count.see(card);
}

// What the chart and indices do in a round that awaits a decision.
constexpr Action decide(const Rules& rules, const Chart& chart, const Indices& indices,
                        const Round& round, int count) {
  return decide(rules, chart, indices, round.hand(round.current()), round.allowed(rules),
                round.dealer().first, count);
}

// Gives the round one card, which `count` includes unless it is the hole card.
constexpr void advance(const Rules& rules, const Chart& chart, const Indices& indices, Round& round,
                       Card card, int count) {
  round.take(rules, card);
  if (round.awaits() == Round::Awaits::insurance) {
    round.insure(rules, indices.insurance.holds_at(count));
  }
  if (round.awaits() == Round::Awaits::decision) {
    round.act(rules, decide(rules, chart, indices, round, count));
  }
}

}  // namespace pitboss
