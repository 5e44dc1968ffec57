// The rules of a table, and what they allow.
#pragma once

#include <cstdint>

#include "core/game/action.hpp"
#include "core/game/hand.hpp"

namespace pitboss {

inline constexpr int kInfiniteDecks = 0;
inline constexpr int kMaxDecks = 8;
inline constexpr int kMaxHands = 4;

enum class Shuffle : std::uint8_t { exhausted, cut_card, every_round };
enum class Upcard : std::uint8_t { hidden, shown };
enum class Soft17 : std::uint8_t { stand, hit };
enum class Blackjack : std::uint8_t { two_cards, any_21 };
enum class BothBust : std::uint8_t { lose, push };
enum class Doubling : std::uint8_t { none, any, nine_to_eleven, ten_to_eleven };
enum class Surrender : std::uint8_t { none, late, early };
enum class HoleCard : std::uint8_t { peek, none, original_bets };

// Ratios keep every result in integers, and so exact.
struct Ratio {
  int numerator = 1;
  int denominator = 1;

  constexpr double value() const { return static_cast<double>(numerator) / denominator; }
  constexpr bool operator==(const Ratio&) const = default;
};

// The defaults are the textbook game.
struct Rules {
  int decks = 2;
  Shuffle shuffle = Shuffle::exhausted;
  Ratio penetration = {3, 4};
  Upcard upcard = Upcard::hidden;
  Soft17 soft17 = Soft17::stand;
  Ratio blackjack_pays = {3, 2};
  Blackjack blackjack = Blackjack::two_cards;
  BothBust both_bust = BothBust::lose;
  Doubling doubling = Doubling::none;
  int max_hands = 1;
  bool double_after_split = false;
  bool resplit_aces = false;
  bool hit_split_aces = false;
  Surrender surrender = Surrender::none;
  HoleCard hole_card = HoleCard::peek;

  constexpr bool infinite() const { return decks == kInfiniteDecks; }
  constexpr int shoe_cards() const { return decks * kCardsPerDeck; }
  constexpr int cut_card() const {
    return static_cast<int>(std::int64_t{shoe_cards()} * penetration.numerator /
                            penetration.denominator);
  }
  constexpr bool game_is_one_round() const { return infinite() || shuffle == Shuffle::every_round; }
  constexpr bool has_hole_card() const { return hole_card == HoleCard::peek; }
  // The cards dealt before anyone acts.
  constexpr int opening_cards() const { return has_hole_card() ? 4 : 3; }
  constexpr bool has_naturals() const { return blackjack == Blackjack::two_cards; }

  constexpr bool operator==(const Rules&) const = default;
};

// A common six-deck table: that of the `casino` preset.
inline constexpr Rules kCasinoRules{.decks = 6,
                                    .shuffle = Shuffle::cut_card,
                                    .upcard = Upcard::shown,
                                    .doubling = Doubling::any,
                                    .max_hands = 4,
                                    .double_after_split = true,
                                    .surrender = Surrender::late};

constexpr bool is_natural(const Rules& rules, const Hand& hand) {
  return rules.has_naturals() && hand.cards == 2 && !hand.from_split &&
         hand.total.value == kTwentyOne;
}

constexpr bool dealer_draws(const Rules& rules, Total total) {
  return total.value < 17 || (total == soft_total(17) && rules.soft17 == Soft17::hit);
}

constexpr bool may_double_on(const Rules& rules, Total total) {
  switch (rules.doubling) {
    case Doubling::none: return false;
    case Doubling::any: return true;
    case Doubling::nine_to_eleven: return !total.soft && total.value >= 9 && total.value <= 11;
    case Doubling::ten_to_eleven: return !total.soft && total.value >= 10 && total.value <= 11;
  }
  return false;
}

// What a hand of two or more cards may do, in a round that has `hands` hands so far.
constexpr Actions allowed_actions(const Rules& rules, const Hand& hand, int hands) {
  Actions allowed = {Action::stand};
  if (hand.total.value >= kTwentyOne || hand.doubled) return allowed;

  const bool two_cards = hand.cards == 2;
  const bool split_ace = hand.from_split && hand.first == Card::ace;
  allowed.add_if(!split_ace || rules.hit_split_aces, Action::hit);
  allowed.add_if(two_cards && !split_ace && (!hand.from_split || rules.double_after_split) &&
                     may_double_on(rules, hand.total),
                 Action::double_down);
  allowed.add_if(hand.pair && hands < rules.max_hands && (!split_ace || rules.resplit_aces),
                 Action::split);
  allowed.add_if(two_cards && !hand.from_split && rules.surrender != Surrender::none,
                 Action::surrender);
  return allowed;
}

constexpr bool offers_insurance(const Rules& rules, Card upcard) {
  return upcard == Card::ace && rules.upcard == Upcard::shown && rules.has_naturals();
}

// How far the dealer must play to settle a hand, from least to most.
enum class DealerDuty : std::uint8_t { nothing, second_card, whole_hand };

constexpr DealerDuty dealer_duty(const Rules& rules, const Hand& hand) {
  if (is_natural(rules, hand)) return DealerDuty::second_card;
  if (hand.surrendered) {
    return rules.surrender == Surrender::late ? DealerDuty::second_card : DealerDuty::nothing;
  }
  if (hand.total.bust() && rules.both_bust == BothBust::lose) return DealerDuty::nothing;
  return DealerDuty::whole_hand;
}

}  // namespace pitboss
