#pragma once

#include <cstddef>
#include <vector>

#include "core/stats/jackknife.hpp"
#include "search/objective.hpp"

namespace pitboss {

// What a ranking keeps of a candidate's tally.
struct Standing {
  std::size_t candidate = 0;
  Estimate estimate;
  Jackknife objective;
  bool pareto = false;     // no other has both a higher mean and a lower variance
  bool ties_best = false;  // is the best, or cannot be told from it

  template <class Cereal>
  void serialize(Cereal& archive) {
    archive(candidate, estimate, objective);
  }
};

Standing summarise(std::size_t candidate, const Tally& tally, const Stakes& stakes,
                   const Objective& objective);

// Sorts the best first, and marks ties and the Pareto front. All must have played the same
// sessions. With chance `confidence`, the candidate that is truly best is among those that tie.
void rank(std::vector<Standing>& standings, const Objective& objective, double confidence);

}  // namespace pitboss
