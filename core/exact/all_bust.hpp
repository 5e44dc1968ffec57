// The chance that every hand of a split goes bust.
//
// Under `original-bets` a natural takes one bet from the hands that stood, unless none did. That is
// the only part of any round's value that is not a sum over its hands, so here the hands are played
// one after another through every shoe that the earlier ones can leave. Where those shoes are too
// many, alike ones are pooled into their mean: docs/solver.md gives the error.
#pragma once

#include <vector>

#include "core/exact/seat.hpp"

namespace pitboss::exact {

// How a split hand plays after each kind of second card.
struct SplitVisits {
  std::vector<Visit> unpaired;
  std::vector<Visit> paired;

  bool operator==(const SplitVisits&) const = default;
};

// The most combinations of a shoe and a hand that one step takes on without pooling.
inline constexpr double kMostUnpooledDraws = 1e5;

// Given that the pair was dealt and that the dealer has a natural, which the shoe must allow.
double chance_all_bust(const Rules& rules, const Composition& shoe, Card pair,
                       const SplitVisits& visits, double most_draws = kMostUnpooledDraws);

}  // namespace pitboss::exact
