#pragma once

#include <cstdint>

#include "core/game/card.hpp"

namespace pitboss {

inline constexpr int kTwentyOne = 21;

// What some cards are worth. A soft total counts one ace as 11.
struct Total {
  std::uint8_t value = 0;
  bool soft = false;

  // An ace is 11 until that would bust the hand, then 1.
  constexpr Total plus(Card card) const {
    const int low = hard_value() + pips(card);
    const bool eleven = (soft || card == Card::ace) && low + 10 <= kTwentyOne;
    return {static_cast<std::uint8_t>(eleven ? low + 10 : low), eleven};
  }
  // The value with every ace counted as 1.
  constexpr int hard_value() const { return soft ? value - 10 : value; }
  constexpr bool bust() const { return value > kTwentyOne; }

  constexpr bool operator==(const Total&) const = default;
};

constexpr Total hard_total(int value) { return {static_cast<std::uint8_t>(value), false}; }
constexpr Total soft_total(int value) { return {static_cast<std::uint8_t>(value), true}; }

// All that the rules ever ask about a player's or the dealer's hand.
struct Hand {
  Total total{};
  std::uint8_t cards = 0;
  Card first = Card::ace;  // the dealer's first card is the upcard
  bool pair = false;       // exactly two cards, of one value
  bool from_split = false;
  bool doubled = false;
  bool surrendered = false;

  constexpr Hand plus(Card card) const {
    Hand grown = *this;
    grown.total = total.plus(card);
    grown.pair = cards == 1 && card == first;
    if (cards == 0) grown.first = card;
    ++grown.cards;
    return grown;
  }
  // In bets.
  constexpr int stake() const { return doubled ? 2 : 1; }
};

template <class... Cards>
constexpr Hand hand_of(Cards... cards) {
  Hand hand;
  ((hand = hand.plus(cards)), ...);
  return hand;
}

// One half of a split pair, before its second card.
constexpr Hand split_hand(Card card) { return Hand{.from_split = true}.plus(card); }

}  // namespace pitboss
