// Whole sessions say almost nothing of a rare hand. The guide deals each decision directly, plays
// every action on the same cards, and so tells evolution which alleles to try.
#pragma once

#include <array>
#include <vector>

#include "search/evolve/decisions.hpp"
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
  // With this much more weight on the square.
  Taste bolder(double by) const;
  Taste varied(Dice& dice) const;
};

class Guide {
 public:
  Guide(const Rules& rules, const Species& species);

  // Whether no gene changes any decision, so that it has nothing to say.
  bool empty() const { return situations_.empty(); }

  // Lessons are numbered from 1, and measure actions that are followed by this chart's play.
  Request ask(int lesson, const Chart& chart, const Taste& taste, std::uint64_t seed);
  void tell(int lesson, const std::vector<Tally>& tallies);
  double most_rounds(int lesson) const;

  // Gives each gene the allele that has measured best.
  Genome improve(Genome genome, const Taste& taste) const;

  template <class Cereal>
  void serialize(Cereal& archive) {
    archive(lessons_, evidence_);
  }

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
