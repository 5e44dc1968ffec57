// Every set of cards that is not bust, numbered. Order never changes a hand's total or its chance,
// so the solver works on these few thousand sets rather than on millions of sequences.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/game/hand.hpp"

namespace pitboss::exact {

// A place in card_sets().
using SetId = std::uint16_t;
inline constexpr SetId kNoCards = 0;
inline constexpr SetId kBust = UINT16_MAX;

// Arrays over ranks are in the order of kCards.
struct CardSet {
  std::array<std::uint8_t, kRanks> counts{};
  Total total{};
  std::uint8_t cards = 0;
  Card last = kCards.front();  // the latest of its ranks in kCards
  SetId without_last = kNoCards;
  std::array<SetId, kRanks> with{};  // the set with one more card, or kBust

  bool is_pair() const { return cards == 2 && counts[column(last)] == 2; }
  // As a hand that was never split.
  Hand hand() const { return {.total = total, .cards = cards, .first = last, .pair = is_pair()}; }
};

// In order of size, so that a set comes before all that it can grow into.
const std::vector<CardSet>& card_sets();

// kBust if the cards are.
SetId set_of(std::span<const Card> cards);
inline SetId set_of(Card first, Card second) { return set_of(std::array{first, second}); }

}  // namespace pitboss::exact
