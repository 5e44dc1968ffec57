#pragma once

#include <array>

#include "search/evolve/dice.hpp"
#include "search/objective.hpp"
#include "search/search.hpp"

namespace pitboss {

// What a round is worth: a weight on its result in bets, on the square of that, and on its being a
// win. The weights' sizes sum to 1.
struct Taste {
  std::array<double, 3> weights{};

  static Taste in_proportion(std::array<double, 3> weights);
  // What a round adds to the objective of a strategy with these figures, to first order.
  static Taste of(const Objective& objective, const Experiment& experiment,
                  const Estimate& estimate);
  Taste varied(Dice& dice) const;
};

}  // namespace pitboss
