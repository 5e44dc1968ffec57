#include "search/race/bounds.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace pitboss {
namespace {

// Any rival may drop a runner. The best few lead by most, and neighbours in the space play most
// like it, so that their differences are the sharpest.
constexpr std::size_t kLeadingRivals = 16;
constexpr std::size_t kNeighbours = 16;

// Every bound that matters is between the true best and one other candidate at one look. They
// share the chance of failure: equally among candidates, and as 1/2, 1/6, 1/12... among looks.
double chance_for_each(double confidence, std::size_t candidates, int look) {
  const auto rivals = static_cast<double>(candidates - 1);
  return (1 - confidence) / std::max(rivals, 1.0) / (look * (look + 1));
}

}  // namespace

std::vector<std::size_t> all_places(std::size_t count) {
  std::vector<std::size_t> all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

Bounds::Bounds(const Experiment& experiment, const Terms& terms, const Estimate& typical,
               std::size_t candidates, int look)
    : sign_(terms.objective.sign()),
      chance_(chance_for_each(terms.confidence, candidates, look)),
      errors_(critical_t(chance_, kBatches)),
      unseen_(-std::log(chance_) / static_cast<double>(typical.sessions) *
              terms.objective.swing(experiment.bet, typical)) {}

double Bounds::lead(const Standing& a, const Standing& b) const {
  return sign_ * (a.objective.value() - b.objective.value());
}

double Bounds::reach(const Standing& a, const Standing& b) const {
  return errors_ * (a.objective - b.objective).standard_error() + unseen_;
}

bool Bounds::beats(const Standing& a, const Standing& b) const {
  return lead(a, b) > unseen_ && lead(a, b) > reach(a, b);
}

std::vector<std::size_t> Bounds::beaten(const std::vector<Standing>& runners,
                                        const std::vector<double>& merits) const {
  std::vector<std::size_t> leaders(std::min(kLeadingRivals, runners.size()));
  std::vector<std::size_t> all = all_places(runners.size());
  std::partial_sort_copy(all.begin(), all.end(), leaders.begin(), leaders.end(),
                         best_first(merits));

  std::vector<std::uint8_t> is_beaten(runners.size());
  tbb::parallel_for(std::size_t{0}, runners.size(), [&](std::size_t runner) {
    const auto beats_it = [&](std::size_t rival) { return beats(runners[rival], runners[runner]); };
    const std::size_t first = runner - std::min(runner, kNeighbours);
    const std::size_t last = std::min(runner + kNeighbours + 1, runners.size());
    is_beaten[runner] = std::ranges::any_of(leaders, beats_it) ||
                        std::any_of(all.begin() + first, all.begin() + last, beats_it);
  });
  std::erase_if(all, [&](std::size_t runner) { return is_beaten[runner] == 0; });
  return all;
}

Bounds::Prospect Bounds::prospect(const std::vector<Standing>& runners, const Standing& pick,
                                  double tolerance) const {
  constexpr double kOneStage = 0.5;
  Prospect prospect;
  double picks_growth = 0;  // it plays for as long as any other does
  for (const Standing& runner : runners) {
    if (&runner == &pick) continue;
    const double its_reach = reach(runner, pick);
    const double its_lead = lead(runner, pick);
    prospect.shortfall = std::max(prospect.shortfall, its_lead + its_reach);
    // A reach narrows as the root of the sessions.
    const double too_wide = its_reach / (std::abs(its_lead) + tolerance);
    const double growth = std::max(too_wide * too_wide - 1, kOneStage);
    prospect.growth += growth;
    picks_growth = std::max(picks_growth, growth);
  }
  prospect.growth += picks_growth;
  return prospect;
}

}  // namespace pitboss
