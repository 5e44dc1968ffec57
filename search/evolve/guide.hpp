// Whole sessions say little of most genes. Between generations a guide measures them directly, and
// tells evolution which alleles to try.
#pragma once

#include <array>
#include <vector>

#include "search/evolve/dice.hpp"
#include "search/evolve/species.hpp"
#include "search/objective.hpp"
#include "search/search.hpp"

namespace pitboss {

// What a round is worth: a weight on its result in bets, on the square of that, and on its being a
// win. The weights' sizes sum to 1.
struct Taste {
  std::array<double, 3> weights{};

  // What a round adds to the objective of a strategy with these figures, to first order.
  static Taste of(const Objective& objective, const Experiment& experiment,
                  const Estimate& estimate);
  Taste varied(Dice& dice) const;
};

class Guide {
 public:
  virtual ~Guide() = default;

  // Whether no gene changes anything, so that it has nothing to say.
  virtual bool empty() const = 0;

  // Lessons are numbered from 1, and measure what happens under this chart's play.
  virtual Request ask(int lesson, const Chart& chart, const Taste& taste, std::uint64_t seed) = 0;
  virtual void tell(int lesson, const std::vector<Tally>& tallies) = 0;
  virtual double most_rounds(int lesson) const = 0;

  // What has measured best; one of many that are nearly as good; and a few for the final race.
  virtual Genome improve(Genome genome, const Taste& taste) const = 0;
  virtual Genome vary(const Genome& genome, const Taste& taste, Dice& dice) const = 0;
  virtual std::vector<Genome> alternatives(const Genome& genome) const = 0;

  virtual void transfer(Archive& archive) = 0;
};

}  // namespace pitboss
