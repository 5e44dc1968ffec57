// Exact values for one round dealt from a known shoe. docs/solver.md gives the method.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/exact/composition.hpp"
#include "core/game/chart.hpp"

namespace pitboss {

// Every EV is in bets, and positive for the player.
struct BestChart {
  Chart chart;  // as as_played() leaves it
  double ev = 0;
};

// What a hand loses, on average, by a cell's next best action. Empty where there is no choice.
struct Margins {
  std::array<std::array<std::optional<double>, kRanks>, Row::kCount> cells;

  std::optional<double> at(Row row, Card upcard) const {
    return cells[row.index()][column(upcard)];
  }
};

// The value of an action, with the best play by exact cards afterwards.
struct ActionValue {
  Action action;
  double ev;  // given that the dealer has no natural
  // Counts a natural that may still come: with no hole card, or before an early surrender.
  double ev_overall;
};

struct DealerOutcomes {
  static constexpr int kLowestTotal = 17;

  std::array<double, kTwentyOne - kLowestTotal + 1> totals{};  // 17 to 21, without naturals
  double natural = 0;
  double bust = 0;

  double of_total(int total) const { return totals.at(total - kLowestTotal); }
  // Requires that a natural is not certain.
  DealerOutcomes given_no_natural() const;
};

// Works out only what is asked for, and keeps it for later questions: so no two callers may share
// a solver. It uses the threads of the caller's oneTBB arena. How the shoe is shuffled or cut makes
// no difference.
class Solver {
 public:
  explicit Solver(const Rules& rules) : Solver(rules, Composition(rules)) {}
  // Requires a composition that was made for these rules.
  Solver(const Rules& rules, const Composition& shoe);
  Solver(Solver&& other) noexcept;
  Solver& operator=(Solver&& other) noexcept;
  ~Solver();

  // The best play by exact cards, and by the upcard if it is shown.
  double optimal_ev();
  // A chart that no change of one cell improves.
  const BestChart& best_chart();
  // Those of best_chart().
  Margins margins();
  // Throws InputError if the chart uses a hidden upcard.
  double strategy_ev(const Chart& chart);

  // The allowed actions of a hand that was not split, best first by ev_overall. Throws InputError
  // for fewer than two cards, a bust, cards that the shoe does not hold, or an upcard that is
  // missing though shown or given though hidden.
  std::vector<ActionValue> action_values(std::span<const Card> hand, std::optional<Card> upcard);

  // How the dealer's hand ends when played out, from this upcard or from any. Throws InputError if
  // the shoe does not hold the upcard.
  DealerOutcomes dealer_outcomes(std::optional<Card> upcard) const;

  // The change in optimal_ev() from removing one card, for each rank in the order of kCards. Empty
  // for a rank that the shoe lacks. Throws InputError if the shoe would be too small.
  std::array<std::optional<double>, kRanks> effects_of_removal();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pitboss
