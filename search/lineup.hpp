// How candidates become jobs, and which of them need not both be played.
#pragma once

#include <cstddef>
#include <vector>

#include "search/search.hpp"
#include "search/space.hpp"

namespace pitboss {

// The experiment with this strategy's counter, if it has one.
inline Experiment counting_as(Experiment experiment, const Strategy& strategy) {
  if (strategy.counter) experiment.counter = *strategy.counter;
  return experiment;
}

// Holds what a request's jobs point to.
class Lineup {
 public:
  // Replaces the last request. Its tallies will be in the order of `strategies`.
  Request request(const Experiment& experiment, const std::vector<Strategy>& strategies,
                  Purpose purpose, SessionRange sessions);

 private:
  std::vector<Chart> charts_;
};

// Whether they make the same decisions under these rules.
bool play_alike(const Rules& rules, const Strategy& a, const Strategy& b);
// For each candidate, the first that plays alike: often itself.
std::vector<std::size_t> first_alike(const Rules& rules, const Space& space);

}  // namespace pitboss
