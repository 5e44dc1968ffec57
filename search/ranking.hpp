#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <vector>

#include "core/stats/jackknife.hpp"
#include "search/objective.hpp"
#include "search/strategy.hpp"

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
    archive(candidate, estimate, objective, pareto);
  }
};

Standing summarise(std::size_t candidate, const Tally& tally, const Stakes& stakes,
                   const Objective& objective, const Strategy& strategy = {});

// One candidate on the sessions of both. Each has every batch, unless the earlier is empty.
Standing pooled(const Standing& earlier, const Standing& later);

// For any lines that have `estimate` and `pareto`.
template <class Line>
void mark_pareto_front(std::vector<Line>& lines) {
  std::vector<Line*> by_mean;
  by_mean.reserve(lines.size());
  for (Line& line : lines) by_mean.push_back(&line);
  std::ranges::sort(by_mean, std::greater(), [](const Line* line) { return line->estimate.mean; });

  double least_variance = std::numeric_limits<double>::infinity();  // among higher means
  auto higher = by_mean.begin();
  for (Line* line : by_mean) {
    for (; (*higher)->estimate.mean > line->estimate.mean; ++higher) {
      least_variance = std::min(least_variance, (*higher)->estimate.variance);
    }
    line->pareto = line->estimate.variance <= least_variance;
  }
}

// Sorts the best first, and marks ties and the Pareto front. All must have played the same
// sessions. With chance `confidence`, the candidate that is truly best is among those that tie.
void rank(std::vector<Standing>& standings, const Objective& objective, double confidence);

}  // namespace pitboss
