// The value of each choice in a round that is under way. docs/play.md gives the method.
#pragma once

#include <span>
#include <vector>

#include "core/exact/unseen_cards.hpp"
#include "core/game/round.hpp"

namespace pitboss {

struct Advice {
  struct Choice {
    Action action;
    double ev;  // what this hand adds to the round, in bets, with the best play afterwards
  };

  std::vector<Choice> choices;  // best first
  bool exact = true;            // or else close: see docs/play.md
};

// Neither looks at a card of the dealer's that is face down.

// Requires a round that awaits a decision. It has `hands` so far, and `held` is the cards of the
// one being played.
Advice advise(const Rules& rules, const Round& round, int hands, std::span<const Card> held,
              const UnseenCards& unseen);

// Requires a round that awaits insurance. In bets, of which insurance stakes half.
double insurance_ev(const Rules& rules, const UnseenCards& unseen);

}  // namespace pitboss
