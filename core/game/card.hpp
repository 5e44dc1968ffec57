#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace pitboss {

// Suits never matter, and jacks, queens and kings are tens.
enum class Card : std::uint8_t { ace = 1, two, three, four, five, six, seven, eight, nine, ten };

inline constexpr int kRanks = 10;
inline constexpr int kCardsPerDeck = 52;

// Every rank, in the order of a chart's columns.
inline constexpr std::array<Card, kRanks> kCards = {Card::two, Card::three, Card::four,  Card::five,
                                                    Card::six, Card::seven, Card::eight, Card::nine,
                                                    Card::ten, Card::ace};

// An ace has one pip.
constexpr int pips(Card card) { return static_cast<int>(card); }
constexpr Card card_with_pips(int pips) { return static_cast<Card>(pips); }

// The card's place in kCards.
constexpr int column(Card card) { return card == Card::ace ? kRanks - 1 : pips(card) - 2; }

constexpr int copies_per_deck(Card card) { return card == Card::ten ? 16 : 4; }

constexpr std::string_view name(Card card) {
  constexpr std::array<std::string_view, kRanks> kNames = {"2", "3", "4", "5",  "6",
                                                           "7", "8", "9", "10", "A"};
  return kNames[column(card)];
}

}  // namespace pitboss
