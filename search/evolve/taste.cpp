#include "search/evolve/taste.hpp"

#include <cmath>

namespace pitboss {

Taste Taste::in_proportion(std::array<double, 3> weights) {
  double size = 0;
  for (const double weight : weights) size += std::abs(weight);
  for (double& weight : weights) weight /= size;
  return {weights};
}

Taste Taste::of(const Objective& objective, const Experiment& experiment,
                const Estimate& estimate) {
  if (objective.kind == Objective::Kind::p_ahead && estimate.rounds == estimate.sessions) {
    return {{0, 0, 1}};
  }
  // A round's variance is its mean square, less the square of its mean.
  const Objective::Slopes slopes = objective.slopes(estimate);
  const double on_square = slopes.variance * experiment.bet;
  return in_proportion({slopes.mean - 2 * estimate.ev_per_round * on_square, on_square, 0});
}

Taste Taste::varied(Dice& dice) const {
  const double reach = 1.0 / static_cast<double>(1U << dice.below(6));
  Taste taste = *this;
  for (double& weight : taste.weights) weight += reach * dice.either_way();
  return in_proportion(taste.weights);
}

}  // namespace pitboss
