// Reads one hand's indices from the values of its actions at each count.
#pragma once

#include <map>
#include <vector>

#include "core/game/index_list.hpp"
#include "core/stats/betting.hpp"
#include "search/search.hpp"

namespace pitboss {

struct FoundIndex {
  ListedIndex index;
  double crossing = 0;  // the count at which the two plays are worth the same
  double crossing_se = 0;
  double worth = 0;  // in units, for each round dealt, under the counter's bets
};

// How often the chart comes to each decision, for each round dealt.
class DecisionRates {
 public:
  DecisionRates(const Experiment& experiment, const Chart& chart);

  double at(Row row, Card upcard, Action decision) const {
    return rates_[row.index()][column(upcard)][static_cast<int>(decision)];
  }
  double insurance() const { return insurance_; }

 private:
  void note(const Rules& rules, const Round& round, Action taken, double weight);

  std::array<std::array<std::array<double, kActions.size()>, kRanks>, Row::kCount> rates_{};
  double insurance_ = 0;
};

// Insurance is weighed as if it were hitting, and declining it standing.
struct Question {
  std::optional<Row> hand;  // none for insurance
  Card upcard = Card::ace;
  Actions open;  // those of kDecisions that the count may change
  std::vector<FoundIndex> found{};
};

// Both arguments must outlive it.
class IndexReader {
 public:
  IndexReader(const Experiment& experiment, const Chart& chart);

  // Those that must be played to settle the open decisions.
  std::vector<Action> actions_to_play(const Question& question) const;
  // Replaces the question's findings, and closes the decisions that no usual count changes.
  void read(Question& question, const std::map<Action, CountSample>& samples) const;

 private:
  class Comparison;
  using Policy = std::array<Action, CountLevels::kCount>;  // the action at each level

  FoundIndex index_from(const Question& question, Action decision, const Comparison& comparison,
                        const Policy& otherwise) const;

  // Whether the chart does this, if it does nothing that comes before it.
  bool chart_takes(const Question& question, Action decision) const;
  double rate_of(const Question& question, Action decision) const;

  const Experiment& experiment_;
  const Chart& chart_;
  CountLevels levels_;
  DecisionRates rates_;
};

}  // namespace pitboss
