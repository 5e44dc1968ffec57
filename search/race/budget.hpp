// What a race may play. With no budget in its terms, that is as many sessions as a grid would, and
// then its report.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "search/contest.hpp"

namespace pitboss {

class RaceBudget {
 public:
  RaceBudget(const Experiment& experiment, const Terms& terms, std::size_t candidates,
             std::size_t finalists);

  // The rounds that pay for a first stage and a report.
  static double least(const Experiment& experiment, std::size_t candidates);

  // As Contest::most_work().
  double most_work() const;
  // For each finalist.
  std::uint64_t report_sessions() const { return report_sessions_; }

  // These two count the sessions of all candidates together.
  double in_report() const { return finalists_ * static_cast<double>(report_sessions_); }
  // Before the report, once so many sessions and rounds have been played.
  double affordable(double sessions, std::uint64_t rounds, double rounds_per_session) const;

 private:
  std::optional<double> rounds_;
  double candidates_;
  double finalists_;
  double grid_sessions_;  // for each candidate
  double session_work_;
  double usual_rounds_;  // in a session
  std::uint64_t report_sessions_;
};

}  // namespace pitboss
