#pragma once

#include <array>
#include <cstdint>

#include "core/game/card.hpp"

namespace pitboss {

// A number for each rank, in the order of kCards.
using CardCounts = std::array<std::uint8_t, kRanks>;

// Makes every round begin with the same hand and upcard, so that a rare decision can be measured.
// The round's own first three cards are dealt and set aside.
struct ForcedOpening {
  std::array<Card, 3> cards{};  // in dealing order: the player's, the upcard, the player's
  // Missing from every shoe. Two cards stand in for a longer hand if its cards are listed here.
  CardCounts gone{};

  static constexpr ForcedOpening of(Card first, Card second, Card upcard) {
    ForcedOpening opening{.cards = {first, upcard, second}};
    for (const Card card : opening.cards) ++opening.gone[column(card)];
    return opening;
  }
};

}  // namespace pitboss
