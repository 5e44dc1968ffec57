// Plays one process's sessions, and learns how fast it is.
#pragma once

#include <span>

#include "search/engine.hpp"

namespace pitboss {

// Progress, signals and checkpoints wait for the end of a step.
inline constexpr double kSecondsPerStep = 0.25;

// The work in one session of a request. A unit is one candidate's round, if every round were as
// short as can be. It takes much the same time in any request, unless many candidates share rounds.
double work_per_session(const Request& request);

// How many sessions of a request a process should take in a step.
struct Appetite {
  double speed = 0;              // work a second
  std::uint64_t fewest = 0;      // to keep all its threads busy
  std::uint64_t worthwhile = 0;  // to repay the cost of beginning a step
};

class Pacer {
 public:
  explicit Pacer(const Resources& resources) : resources_(resources), engine_(resources.backend) {}

  const Resources& resources() const { return resources_; }
  Appetite appetite(const Request& request) const;

  // Adds the sessions to the tallies.
  void step(const Request& request, SessionRange sessions, std::span<Tally> tallies);

 private:
  static constexpr double kFirstSpeed = 2e7;  // of the slowest backend

  Resources resources_;
  Engine engine_;
  double speed_ = kFirstSpeed;
  std::size_t timed_crowd_ = 0;  // the candidates in each job of the step that showed that speed
};

}  // namespace pitboss
