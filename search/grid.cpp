#include "search/grid.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <utility>

#include "search/archive.hpp"

namespace pitboss {
namespace {

// A tally is twenty times the size of a standing, so only so many are held at once.
constexpr std::size_t kCandidatesPerRequest = 1024;

}  // namespace

Grid::Grid(const Experiment& experiment, const Space& space, const Objective& objective,
           std::uint64_t sessions)
    : experiment_(experiment), space_(space), objective_(objective), sessions_(sessions) {
  standings_.reserve(space.size());
}

std::optional<Request> Grid::ask() {
  const std::size_t first = standings_.size();
  if (first == space_.size()) return std::nullopt;
  asked_.resize(std::min(kCandidatesPerRequest, space_.size() - first));
  for (std::size_t i = 0; i < asked_.size(); ++i) asked_[i] = chart_of(space_[first + i]);
  return Request{{experiment_.job(asked_)}, {0, sessions_}};
}

void Grid::tell(std::vector<Tally> tallies) {
  const std::size_t first = standings_.size();
  standings_.resize(first + tallies.size());
  tbb::parallel_for(std::size_t{0}, tallies.size(), [&](std::size_t i) {
    standings_[first + i] = summarise(first + i, tallies[i], experiment_.stakes(), objective_);
  });
}

bool Grid::cut_short(std::vector<Tally> tallies) {
  if (standings_.empty() && rounds_in(tallies) > 0) tell(std::move(tallies));
  return !standings_.empty();
}

void Grid::transfer(Archive& archive) { archive(standings_); }

double Grid::progress(double of_request) const {
  return (static_cast<double>(standings_.size()) +
          of_request * static_cast<double>(asked_.size())) /
         static_cast<double>(space_.size());
}

std::vector<Standing> Grid::ranking(double confidence) && {
  rank(standings_, objective_, confidence);
  return std::move(standings_);
}

}  // namespace pitboss
