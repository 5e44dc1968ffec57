// The plain engine: one round, a card at a time. It allocates nothing and does no I/O.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/game/chart.hpp"
#include "core/game/payout.hpp"

namespace pitboss {

class Round {
 public:
  enum class Awaits : std::uint8_t {
    opening_card,
    insurance,
    decision,
    player_card,
    dealer_card,
    nothing
  };

  constexpr Awaits awaits() const { return awaits_; }
  constexpr bool over() const { return awaits_ == Awaits::nothing; }
  // Whether the next card goes to the dealer.
  constexpr bool dealers_card() const {
    return awaits_ == Awaits::dealer_card ||
           (awaits_ == Awaits::opening_card && hand_.cards > dealer_.cards);
  }

  constexpr const Hand& dealer() const { return dealer_; }
  // Hands are numbered from 0 in the order that they are played.
  constexpr int current() const { return finished_; }
  constexpr const Hand& hand(int number) const {
    return number == finished_ ? hand_ : earlier_[number];
  }
  constexpr Actions allowed(const Rules& rules) const {
    return allowed_actions(rules, hand_, hands_);
  }

  // Requires that the round awaits a card.
  constexpr void take(const Rules& rules, Card card) {
    if (dealers_card()) {
      dealer_ = dealer_.plus(card);
    } else {
      hand_ = hand_.plus(card);
    }
    if (awaits_ == Awaits::dealer_card) return ask_dealer(rules);
    if (awaits_ == Awaits::player_card) return ask_player(rules);
    if (hand_.cards + dealer_.cards < rules.opening_cards()) return;
    if (offers_insurance(rules, dealer_.first)) {
      awaits_ = Awaits::insurance;
    } else {
      begin_play(rules);
    }
  }

  // Requires that the round awaits insurance.
  constexpr void insure(const Rules& rules, bool taken) {
    insured_ = taken;
    if (taken) duty_ = DealerDuty::second_card;
    begin_play(rules);
  }

  // Requires that the round awaits a decision, and that the action is allowed.
  constexpr void act(const Rules& rules, Action action) {
    if (action != Action::surrender && peek(rules)) return;
    awaits_ = Awaits::player_card;
    switch (action) {
      case Action::hit: break;
      case Action::double_down: hand_.doubled = true; break;
      case Action::split:
        hand_ = split_hand(hand_.first);
        ++hands_;
        break;
      case Action::surrender: hand_.surrendered = true; [[fallthrough]];
      case Action::stand: finish_hand(rules); break;
    }
  }

  // Requires that the round is over.
  constexpr Winnings winnings(const Rules& rules) const {
    Winnings won;
    int standing_bets = 0;
    for (int number = 0; number < hands_; ++number) {
      const Hand& settled = hand(number);
      won += settle(rules, settled, dealer_);
      if (!settled.total.bust()) standing_bets += settled.stake();
    }
    if (is_natural(rules, dealer_)) won.half_bets += 2 * bets_returned(rules, standing_bets);
    if (insured_) won += settle_insurance(rules, dealer_);
    return won;
  }

  constexpr bool any_hand_bust() const {
    for (int number = 0; number <= finished_; ++number) {
      if (hand(number).total.bust()) return true;
    }
    return false;
  }

 private:
  // Ends the round if the dealer holds a natural.
  constexpr bool peek(const Rules& rules) {
    if (is_natural(rules, dealer_)) awaits_ = Awaits::nothing;
    return over();
  }

  constexpr void begin_play(const Rules& rules) {
    // Early surrender puts the first decision before the peek.
    if (rules.surrender == Surrender::early || !peek(rules)) ask_player(rules);
  }

  constexpr void ask_player(const Rules& rules) {
    if (allowed(rules) == Actions{Action::stand}) {
      finish_hand(rules);
    } else {
      awaits_ = Awaits::decision;
    }
  }

  constexpr void finish_hand(const Rules& rules) {
    duty_ = std::max(duty_, dealer_duty(rules, hand_));
    if (finished_ + 1 == hands_) return ask_dealer(rules);
    earlier_[finished_++] = hand_;
    hand_ = split_hand(hand_.first);
    awaits_ = Awaits::player_card;
  }

  constexpr void ask_dealer(const Rules& rules) {
    const bool draws = duty_ == DealerDuty::whole_hand
                           ? dealer_draws(rules, dealer_.total)
                           : duty_ == DealerDuty::second_card && dealer_.cards < 2;
    awaits_ = draws ? Awaits::dealer_card : Awaits::nothing;
  }

  Hand hand_;  // the one being played, or the last
  Hand dealer_;
  std::array<Hand, kMaxHands - 1> earlier_{};
  std::uint8_t hands_ = 1;
  std::uint8_t finished_ = 0;  // how many of earlier_ are in use
  bool insured_ = false;
  DealerDuty duty_ = DealerDuty::nothing;
  Awaits awaits_ = Awaits::opening_card;
};

// What the chart does in a round that awaits a decision.
constexpr Action decide(const Rules& rules, const Chart& chart, const Round& round) {
  return decide(rules, chart, round.hand(round.current()), round.allowed(rules),
                round.dealer().first);
}

// Gives the round one card, after which it awaits another card or is over. A chart never insures.
constexpr void advance(const Rules& rules, const Chart& chart, Round& round, Card card) {
  round.take(rules, card);
  if (round.awaits() == Round::Awaits::insurance) round.insure(rules, false);
  if (round.awaits() == Round::Awaits::decision) round.act(rules, decide(rules, chart, round));
}

}  // namespace pitboss
