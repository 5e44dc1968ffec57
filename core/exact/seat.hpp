// The values of one hand of a round: the one dealt, or one made by a split.
//
// Every value here is multiplied by the chance of its cards and of the upcard, so the value of a
// hit is a plain sum over the next card. A *gain* is a value less that of going bust with the same
// cards gone. A bust therefore gains nothing, and bust hands need never be listed.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/exact/dealer_hands.hpp"

namespace pitboss::exact {

// Bets times a chance, in two parts: where the dealer has no natural, and where the dealer has one.
struct Worth {
  double no_natural = 0;
  double natural = 0;

  double total() const { return no_natural + natural; }
  Worth& operator+=(const Worth& other) {
    no_natural += other.no_natural;
    natural += other.natural;
    return *this;
  }
  friend Worth operator+(Worth left, const Worth& right) { return left += right; }
  friend Worth operator-(const Worth& left, const Worth& right) {
    return {left.no_natural - right.no_natural, left.natural - right.natural};
  }
};

// A way to play: one of the allowed actions, for any cards.
using Policy = std::function<Action(SetId, const Hand&, Actions allowed)>;

// Cards that a policy comes to hold, in how many orders, and what it does with them.
struct Visit {
  SetId id;
  Action action;
  double orders;

  bool operator==(const Visit&) const = default;
};

// What a dealer's natural takes from a split as a whole, if any hand is not bust, beyond what it
// takes from each hand. This is the original bet, where the others are given back.
int bets_kept_from_split(const Rules& rules);

// Whether a player with these choices already knows that the dealer has no natural.
constexpr bool has_peeked(const Rules& rules, Actions allowed) {
  return rules.has_hole_card() &&
         !(rules.surrender == Surrender::early && allowed.has(Action::surrender));
}

class Seat {
 public:
  // The dealer and the odds must outlive the seat.
  Seat(const Rules& rules, const DealerHands& dealer, const DealOdds& odds,
       std::optional<SecondCard> after_split = std::nullopt);

  Hand hand(SetId id) const;
  // A split hand may not split: resplitting is already in its odds.
  Actions allowed(SetId id) const;
  Action choice(const Policy& policy, SetId id) const { return policy(id, hand(id), allowed(id)); }

  // The two-card hands, and the orders in which each can be dealt.
  const std::vector<std::pair<SetId, int>>& openings() const { return openings_; }
  // In order of size.
  std::vector<Visit> visits(const Policy& policy) const;

  // Values are worked out when first needed, but much faster when many are asked for at once.
  void prepare(std::span<const SetId> ids);
  // All that these visits need.
  void prepare(const std::vector<Visit>& visits);

  // The chance of these cards: the worth of winning one bet whatever happens.
  Worth chance(SetId id) { return showdown(id).chance; }
  Worth bust_worth(SetId id) { return bust_worth(id, false); }
  // Requires an action that ends the hand: to stand, double or surrender.
  Worth gain(SetId id, Action action);

 private:
  // For a stake of one bet.
  struct Showdown {
    Worth chance;
    double bust = 0;        // where the dealer has no natural
    double stand_gain = 0;  // likewise
  };

  const Showdown& showdown(SetId id);
  Worth bust_worth(SetId id, bool doubled);
  Worth stand_gain(SetId id, bool doubled);
  Hand bust_hand(bool doubled) const;
  double bets_won_against_natural(Hand hand) const;

  Rules rules_;
  const DealerHands* dealer_;
  const DealOdds* odds_;
  const CardSet* sets_ = card_sets().data();
  bool from_split_;
  std::vector<std::pair<SetId, int>> openings_;
  // A split hand meets few of the sets, so only those take room. Place 0 means not yet known.
  std::vector<std::uint16_t> places_;
  std::vector<Showdown> showdowns_;
};

// The gains of one seat under one policy, each worked out once. Both must outlive it.
class Playout {
 public:
  Playout(Seat& seat, const Policy& policy);

  // From taking any action but a split, and following the policy afterwards.
  Worth gain(SetId id, Action action);
  // From following the policy, which must not split these cards.
  Worth gain(SetId id);

 private:
  Seat* seat_;
  const Policy* policy_;
  std::vector<std::uint16_t> places_;  // as in Seat
  std::vector<Worth> gains_;
};

}  // namespace pitboss::exact
