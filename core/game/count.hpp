// Counting cards.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "core/arithmetic.hpp"
#include "core/game/opening.hpp"
#include "core/game/rules.hpp"

namespace pitboss {

// Tags and running counts are held in halves of a point.
inline constexpr int kHalves = 2;
inline constexpr int kMaxTag = 12;
inline constexpr int kMaxStart = 1000;

// In halves, in the order of kCards.
using Tags = std::array<std::int8_t, kRanks>;

inline constexpr Tags kHiLo = {2, 2, 2, 2, 2, 0, 0, 0, -2, -2};

// The sum of one deck's tags, in whole points.
constexpr int imbalance(const Tags& tags) {
  int sum = 0;
  for (const Card card : kCards) sum += copies_per_deck(card) * tags[column(card)];
  return sum / kHalves;
}

enum class Rounding : std::uint8_t { floor, truncate, round };
enum class DecksLeft : std::uint8_t { exact, half, whole };

struct CountingSystem {
  Tags tags = kHiLo;
  Rounding rounding = Rounding::floor;
  DecksLeft decks_left = DecksLeft::exact;
  std::optional<int> start{};  // in whole points

  constexpr bool balanced() const { return imbalance(tags) == 0; }
  constexpr int tag(Card card) const { return tags[column(card)]; }
  constexpr int start_for(int decks) const {
    return start.value_or(-imbalance(tags) * (decks - 1));
  }

  // What the running count is divided by, in cards. An unbalanced system does not divide.
  constexpr int divisor(int unseen) const {
    if (!balanced()) return kCardsPerDeck;
    const int step = decks_left == DecksLeft::exact  ? 1
                     : decks_left == DecksLeft::half ? kCardsPerDeck / 2
                                                     : kCardsPerDeck;
    return std::max((unseen + step / 2) / step, 1) * step;
  }

  // The count that bets and plays go by, from a running count in halves.
  constexpr int divide(int running, int divisor) const {
    const int dividend = running * (kCardsPerDeck / kHalves);
    switch (rounding) {
      case Rounding::floor: return floor_div(dividend, divisor);
      case Rounding::truncate: return dividend / divisor;
      case Rounding::round: return floor_div(dividend + divisor / 2, divisor);
    }
    return 0;
  }

  constexpr bool operator==(const CountingSystem&) const = default;
};

// The counts that bets, plays and tallies tell apart. Any count beyond them acts as the nearest.
class CountLevels {
 public:
  static constexpr int kCount = 64;

  // They lie about zero, or for an unbalanced system about where its count is heading.
  constexpr CountLevels(const CountingSystem& system, int decks) {
    constexpr int kMostBehind = 12;
    const int drift = imbalance(system.tags) * decks;
    lowest_ = system.start_for(decks) + drift - std::clamp(drift / 2, -kMostBehind, kMostBehind) -
              kCount / 2;
  }

  constexpr int lowest() const { return lowest_; }
  constexpr int highest() const { return lowest_ + kCount - 1; }
  constexpr int count_at(int level) const { return lowest_ + level; }
  constexpr int level_of(int count) const { return std::clamp(count - lowest_, 0, kCount - 1); }

 private:
  int lowest_ = 0;
};

// A counter's view of the shoe. It follows a round that runs on into the next shoe.
class ShoeCount {
 public:
  // The cards that are `gone` are missing from every shoe, and count as seen.
  constexpr ShoeCount(const CountingSystem& system, int decks, const CardCounts& gone = {})
      : system_(system), cards_(decks * kCardsPerDeck), start_(kHalves * system.start_for(decks)) {
    for (const Card card : kCards) {
      cards_ -= gone[column(card)];
      start_ += gone[column(card)] * system.tag(card);
    }
    shuffle();
  }

  constexpr void shuffle() {
    left_ = cards_;
    running_ = start_;
    hole_tag_ = 0;
  }

  constexpr void see(Card card) { running_ += take(card); }
  constexpr void hide(Card hole_card) {
    hole_tag_ = take(hole_card);
    hidden_ = 1;
  }
  constexpr void end_round() {
    running_ += hole_tag_;
    hole_tag_ = hidden_ = 0;
  }

  // In halves.
  constexpr int running() const { return running_; }
  constexpr int unseen() const { return left_ + hidden_; }
  // The true count, or an unbalanced system's running count.
  constexpr int value() const { return system_.divide(running_, system_.divisor(unseen())); }

 private:
  constexpr int take(Card card) {
    if (left_ == 0) shuffle();
    --left_;
    return system_.tag(card);
  }

  CountingSystem system_;
  int cards_;
  int start_;
  int left_ = 0;
  int running_ = 0;
  int hole_tag_ = 0;
  int hidden_ = 0;
};

}  // namespace pitboss
