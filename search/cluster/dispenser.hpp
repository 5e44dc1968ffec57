#pragma once

#include <mutex>
#include <vector>

#include "search/pacer.hpp"
#include "search/stopwatch.hpp"

namespace pitboss {

// Hands out a stage's sessions to ranks, in order, so that what has been played is always a prefix.
// A rank takes a step's worth at its own speed, and less as the sessions or the time run out, so
// that ranks of any speed finish together. Any thread may use it.
class Dispenser {
 public:
  // `speeds` has the last known speed of each rank, or 0, and is kept up to date.
  Dispenser(SessionRange sessions, double work_per_session, double seconds,
            std::vector<double>& speeds);

  // Empty when the stage is over.
  SessionRange take(int rank, const Appetite& appetite);
  void close();
  // What has not been handed out.
  SessionRange left() const;

 private:
  double share_of(int rank, double speed);

  mutable std::mutex mutex_;
  SessionRange left_;
  std::uint64_t size_;
  double work_per_session_;
  double seconds_;
  Stopwatch stopwatch_;
  bool closed_ = false;
  std::vector<double>& speeds_;
  double known_speed_;  // their sum
  std::ptrdiff_t unknown_speeds_;
};

}  // namespace pitboss
