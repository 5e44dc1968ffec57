// How random words become exactly uniform places in a shoe.
#pragma once

#include <array>
#include <cstdint>

#include "core/game/opening.hpp"
#include "core/game/rules.hpp"
#include "core/random/stream.hpp"

namespace pitboss {

// The cards that one 32-bit word chooses. Multiplying the word by the number of choices leaves an
// index in the high half and the next word in the low half. The indices are exactly uniform, and
// independent, once a few words are rejected (Brackett-Rozinsky and Lemire's batched method).
struct Draw {
  std::uint32_t outcomes = 1;   // the product of each card's number of choices
  std::uint32_t threshold = 0;  // 2^32 mod outcomes
  int cards = 0;

  constexpr bool accepts(std::uint32_t word) const { return word * outcomes >= threshold; }
};

class DealPlan {
 public:
  static constexpr int kMostCardsPerDraw = 12;  // 13! is past 2^32

  // Requires that the decks hold the cards that are gone.
  constexpr explicit DealPlan(int decks, const CardCounts& gone = {}) : decks_(decks) {
    for (int pips = 1; pips <= kRanks; ++pips) {
      const Card card = card_with_pips(pips);
      cards_ += infinite() ? 1 : decks * copies_per_deck(card) - gone[column(card)];
      cards_up_to_[pips - 1] = cards_;
    }
    if (infinite()) cards_ = kInfiniteShoeCards;
    for (int dealt = 0; dealt < cards_; dealt += draws_[count_++].cards) {
      draws_[count_] = widest_draw(dealt);
    }
  }

  constexpr bool infinite() const { return decks_ == kInfiniteDecks; }
  constexpr int cards() const { return cards_; }
  constexpr int draws() const { return count_; }
  constexpr const Draw& draw(int number) const { return draws_[number]; }

  // The number of cards to choose among after `dealt` have gone.
  constexpr int choices(int dealt) const { return infinite() ? kSuitCards : cards_ - dealt; }
  // How many of a full shoe's cards have at most this many pips, from 1 to 9.
  constexpr int cards_up_to(int pips) const { return cards_up_to_[pips - 1]; }

 private:
  static constexpr int kSuitCards = 13;
  // An infinite deck is a run of "shoes" from which nothing is removed.
  static constexpr int kInfiniteShoeCards = 120;
  // One rejection stalls a whole vector, so each word is rejected less than once in 512 times.
  static constexpr std::uint64_t kMostRejected = 1U << 23;

  constexpr Draw widest_draw(int dealt) const {
    constexpr std::uint64_t kWords = std::uint64_t{1} << 32;
    Draw widest;
    std::uint64_t outcomes = 1;
    for (int cards = 1; dealt + cards <= cards_; ++cards) {
      outcomes *= choices(dealt + cards - 1);
      if (outcomes >= kWords) break;
      if (kWords % outcomes >= kMostRejected) continue;
      widest = {static_cast<std::uint32_t>(outcomes), static_cast<std::uint32_t>(kWords % outcomes),
                cards};
    }
    return widest;
  }

  int decks_;
  int cards_ = 0;
  std::array<int, kRanks> cards_up_to_{};
  int count_ = 0;
  std::array<Draw, kMaxDecks * kCardsPerDeck / 2> draws_{};
};

// The word that stands in for a rejected one: the first acceptable word of later attempts.
PITBOSS_HOST_DEVICE inline std::uint32_t redraw(const DealPlan& plan, const ShoeAddress& address,
                                                int draw) {
  for (std::uint32_t attempt = 1;; ++attempt) {
    const Block block = philox(address.counter(draw / kWordsPerBlock, attempt), address.key());
    const std::uint32_t word = block[draw % kWordsPerBlock];
    if (plan.draw(draw).accepts(word)) return word;
  }
}

}  // namespace pitboss
