// Two good counting systems differ by less than a generation can show. This guide measures what the
// loss of each rank does to the player's results, and so tells which tags follow the edge best.
#pragma once

#include <array>

#include "search/evolve/guide.hpp"

namespace pitboss {

class TagGuide final : public Guide {
 public:
  // Requires a tag_species().
  TagGuide(const Experiment& experiment, const Species& species);

  bool empty() const override { return false; }
  Request ask(int lesson, const Chart& chart, const Taste& taste, std::uint64_t seed) override;
  void tell(int lesson, const std::vector<Tally>& tallies) override;
  double most_rounds(int lesson) const override;
  Genome improve(Genome genome, const Taste& taste) const override;
  Genome vary(const Genome& genome, const Taste& taste, Dice& dice) const override;
  std::vector<Genome> alternatives(const Genome& genome) const override;
  void transfer(Archive& archive) override;

 private:
  std::uint64_t sessions_of(int lesson) const;
  double merit(const Genome& genome) const;
  Genome balanced_near(int ten, double scale) const;
  // The best balanced systems, best first; none before the first lesson.
  std::vector<Genome> favourites() const;

  Experiment experiment_;
  int level_;
  Chart chart_;  // of the last request

  std::uint64_t next_session_ = 0;
  // For each rank: the sum, over rounds, of the result times the shortage of that rank.
  std::array<double, kRanks> gains_{};
};

}  // namespace pitboss
