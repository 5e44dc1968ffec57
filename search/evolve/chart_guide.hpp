// Whole sessions say almost nothing of a rare hand. This guide deals each decision directly, plays
// every action on the same cards, and so tells evolution which alleles to try.
#pragma once

#include <array>
#include <vector>

#include "search/evolve/decisions.hpp"
#include "search/evolve/guide.hpp"

namespace pitboss {

class ChartGuide final : public Guide {
 public:
  ChartGuide(const Rules& rules, const Species& species);

  bool empty() const override { return situations_.empty(); }
  Request ask(int lesson, const Chart& chart, const Taste& taste, std::uint64_t seed) override;
  void tell(int lesson, const std::vector<Tally>& tallies) override;
  double most_rounds(int lesson) const override;
  Genome improve(Genome genome, const Taste& taste) const override;
  Genome vary(const Genome& genome, const Taste& taste, Dice& dice) const override {
    return improve(genome, taste.varied(dice));
  }
  std::vector<Genome> alternatives(const Genome& genome) const override;
  void transfer(Archive& archive) override;

 private:
  // Older lessons count for less, since they followed worse charts.
  struct Evidence {
    double visits = 0;  // in `watched` rounds of play
    double watched = 0;
    double rounds = 0;  // forced, for each action
    std::array<decltype(Taste::weights), kActions.size()> sums{};

    double frequency() const;
    double value(Action action, const Taste& taste) const;
    void fade(double kept);

    template <class Cereal>
    void serialize(Cereal& archive) {
      archive(visits, watched, rounds, sums);
    }
  };

  // What each allele of a gene does in one situation.
  struct Effect {
    std::size_t situation;
    std::vector<Action> actions;
  };
  using Gene = std::vector<Effect>;

  void add_cell(Gene& gene, Row row, Card upcard, const std::vector<Chart>& alleles);
  std::vector<std::vector<Decision>> watch(const Chart& chart, Stream stream);
  std::vector<double> values(const Gene& gene, const Taste& taste) const;
  double error(const Gene& gene, std::size_t a, std::size_t b) const;
  std::vector<double> urgencies(const Taste& taste) const;
  std::vector<int> share_jobs(int lesson, const Taste& taste) const;

  Rules rules_;
  // A situation is a cell and the actions that a hand there may take. A cell's are side by side.
  std::vector<Decision> situations_;
  std::array<std::array<std::size_t, kRanks>, Row::kCount> first_situation_{};
  std::vector<std::vector<Action>> choices_;  // in each situation, those that some allele takes
  std::vector<Gene> genes_;

  int lessons_ = 0;
  std::vector<Evidence> evidence_;

  // Of the last request.
  std::vector<Chart> charts_;
  std::vector<int> jobs_;
  std::vector<std::size_t> visits_;
};

}  // namespace pitboss
