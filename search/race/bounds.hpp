// What one look at a race proves about its runners. docs/search.md gives the proof.
#pragma once

#include <cstddef>
#include <vector>

#include "search/contest.hpp"

namespace pitboss {

// Bounds how far one candidate truly is ahead of another.
class Bounds {
 public:
  // For the race's look of this number, from 1, when `candidates` distinct ones have entered it.
  Bounds(const Experiment& experiment, const Terms& terms, const Estimate& typical,
         std::size_t candidates, int look);

  // The places of those that surely are not the best, in ascending order.
  std::vector<std::size_t> beaten(const std::vector<Standing>& runners,
                                  const std::vector<double>& merits) const;

  struct Prospect {
    double shortfall = 0;  // the most by which any runner may truly lead the pick
    // A guess at the sessions that all will need to bring it within the tolerance, as a multiple of
    // what each has played.
    double growth = 0;
  };
  // `pick` is one of the runners.
  Prospect prospect(const std::vector<Standing>& runners, const Standing& pick,
                    double tolerance) const;

 private:
  double lead(const Standing& a, const Standing& b) const;
  double reach(const Standing& a, const Standing& b) const;
  bool beats(const Standing& a, const Standing& b) const;

  double sign_;
  double chance_;  // of one bound failing
  double errors_;
  // Two candidates may differ in a hand so rare that the sample holds few or none, and then their
  // standard error is too small. This is the most that such a hand is worth.
  double unseen_;
};

// Orders places among the runners. The earlier of two equals comes first.
inline auto best_first(const std::vector<double>& merits) {
  return [&merits](std::size_t a, std::size_t b) {
    return std::pair(-merits[a], a) < std::pair(-merits[b], b);
  };
}

// From 0, in order.
std::vector<std::size_t> all_places(std::size_t count);

}  // namespace pitboss
