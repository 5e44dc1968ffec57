// What a finished hand pays.
#pragma once

#include <cstdint>

#include "core/game/rules.hpp"

namespace pitboss {

// Blackjacks are counted apart from other winnings, so that any payout is exact.
struct Winnings {
  int half_bets = 0;
  int blackjacks = 0;  // bets that are paid at Rules::blackjack_pays

  constexpr Winnings& operator+=(const Winnings& other) {
    half_bets += other.half_bets;
    blackjacks += other.blackjacks;
    return *this;
  }
  constexpr bool operator==(const Winnings&) const = default;
};

// A point is a fraction of a bet so small that every result is a whole number of points.
class PointScale {
 public:
  constexpr explicit PointScale(const Rules& rules)
      : half_bet_(rules.blackjack_pays.denominator),
        blackjack_(2 * rules.blackjack_pays.numerator) {}

  constexpr int half_bet() const { return half_bet_; }
  constexpr int bet() const { return 2 * half_bet_; }
  constexpr int blackjack() const { return blackjack_; }

  template <class Int = std::int64_t>
  constexpr Int points(const Winnings& won) const {
    return Int{won.half_bets} * half_bet_ + Int{won.blackjacks} * blackjack_;
  }
  constexpr double bets(const Winnings& won) const {
    return static_cast<double>(points(won)) / bet();
  }

 private:
  int half_bet_;
  int blackjack_;
};

// What one hand wins, once the dealer has done what dealer_duty() asks.
constexpr Winnings settle(const Rules& rules, const Hand& hand, const Hand& dealer) {
  const Winnings push{};
  const Winnings loss{.half_bets = -2 * hand.stake()};
  const Winnings even_money{.half_bets = 2 * hand.stake()};
  const Winnings blackjack{.blackjacks = hand.stake()};
  const bool dealer_natural = is_natural(rules, dealer);

  if (hand.surrendered) {
    return dealer_natural && rules.surrender == Surrender::late ? loss : Winnings{.half_bets = -1};
  }
  if (is_natural(rules, hand)) return dealer_natural ? push : blackjack;
  if (dealer_natural) return loss;
  if (hand.total.bust()) {
    return dealer.total.bust() && rules.both_bust == BothBust::push ? push : loss;
  }
  if (dealer.total.bust() || hand.total.value > dealer.total.value) {
    return !rules.has_naturals() && hand.total.value == kTwentyOne ? blackjack : even_money;
  }
  return hand.total.value == dealer.total.value ? push : loss;
}

// Insurance stakes half a bet, and pays 2:1.
constexpr Winnings settle_insurance(const Rules& rules, const Hand& dealer) {
  return {.half_bets = is_natural(rules, dealer) ? 2 : -1};
}

// The bets that a dealer's natural gives back, when the hands that did not bust staked
// `standing_bets` in all.
constexpr int bets_returned(const Rules& rules, int standing_bets) {
  return rules.hole_card == HoleCard::original_bets && standing_bets > 1 ? standing_bets - 1 : 0;
}

}  // namespace pitboss
