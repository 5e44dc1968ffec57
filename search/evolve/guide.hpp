// Whole sessions say little of most genes. Between generations a guide measures them directly, and
// tells evolution which alleles to try.
#pragma once

#include <vector>

#include "search/evolve/species.hpp"
#include "search/evolve/taste.hpp"

namespace pitboss {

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
