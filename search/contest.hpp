// What the grid, the race and evolution have in common: each ends in a ranking.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "search/ranking.hpp"
#include "search/search.hpp"
#include "search/soundness.hpp"
#include "search/space.hpp"

namespace pitboss {

inline constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();

// What a search is after, and what it may spend.
struct Terms {
  Objective objective{};
  double confidence = 0.95;
  std::optional<double> tolerance{};  // in the objective's unit
  // For each candidate of a grid, and for each finalist of a report.
  std::uint64_t sessions = 1'000'000;
  std::optional<std::uint64_t> budget{};  // in rounds
};

// A line of a ranking.
struct Placing {
  std::size_t candidate = 0;
  Estimate estimate;
  double objective = 0;
  double objective_se = 0;
  // How far the winner is ahead, where both played just the same sessions.
  double margin = kUnknown;
  double margin_se = kUnknown;
  bool pareto = false;  // among those that played the last sessions that it did
  bool ties_best = false;
  bool fresh = false;      // measured on cards that played no part in the search
  bool duplicate = false;  // plays as the line above does, and shares its figures

  static Placing of(const Standing& standing, const Objective& objective);
  static Placing behind(const Standing& winner, const Standing& standing,
                        const Objective& objective);

  template <class Cereal>
  void serialize(Cereal& archive) {
    archive(candidate, estimate, objective, objective_se, pareto);
  }
};

enum class Phase : std::uint8_t { evolve, race, report };

// A generation, a stage of a race, or the report.
struct Step {
  Phase phase = Phase::race;
  int number = 0;  // from 1, within the phase
  std::uint64_t candidates = 0;
  std::uint64_t rounds = 0;  // of the whole search so far
  double best = kUnknown;    // the leader's objective

  template <class Cereal>
  void serialize(Cereal& archive) {
    archive(phase, number, candidates, rounds, best);
    require_sound(phase <= Phase::report && number >= 0 &&
                  number < std::numeric_limits<int>::max());
  }
};

enum class Stop : std::uint8_t { tolerance, budget, interrupted };

// How a race ended.
struct Verdict {
  Stop stop = Stop::interrupted;
  double tolerance = kUnknown;
  double shortfall = kUnknown;  // the most that the winner lacks of the best, at the confidence

  template <class Cereal>
  void serialize(Cereal& archive) {
    archive(stop, tolerance, shortfall);
    require_sound(stop <= Stop::interrupted);
  }
};

struct Outcome {
  Space space;
  std::vector<Placing> ranking;  // the winner first
  // A grid has neither.
  std::optional<Verdict> verdict{};
  std::vector<Step> history{};
};

class Contest : public Search {
 public:
  // The most rounds that it may play, if every round took the fewest cards.
  virtual double most_work() const = 0;
  // The step under way, with the last step's rounds and best. A grid has none.
  virtual std::optional<Step> step() const { return std::nullopt; }
  // Requires that the search is over, or that cut_short() gave true.
  virtual Outcome outcome() && = 0;
};

// An upper bound on the rounds of one session.
inline double session_work(const Experiment& experiment) {
  return static_cast<double>(most_rounds(experiment.rules, experiment.games));
}

// The fewest sessions that hold about this many rounds and fill every batch alike.
std::uint64_t sessions_for(const Experiment& experiment, double rounds);

}  // namespace pitboss
