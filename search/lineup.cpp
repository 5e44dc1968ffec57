#include "search/lineup.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <string_view>
#include <type_traits>
#include <utility>

namespace pitboss {
namespace {

// Two strategies play alike if these are equal.
Chart play_of(const Rules& rules, const Strategy& strategy) {
  return as_played(rules, chart_of(strategy));
}

template <class Play>
std::size_t hash_of(const Play& play) {
  static_assert(std::has_unique_object_representations_v<Play>);
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(&play), sizeof play});
}

}  // namespace

Request Lineup::request(const Experiment& experiment, const std::vector<Strategy>& strategies,
                        Purpose purpose, SessionRange sessions) {
  charts_.resize(strategies.size());
  tbb::parallel_for(std::size_t{0}, charts_.size(),
                    [&](std::size_t i) { charts_[i] = chart_of(strategies[i]); });
  return {{experiment.job(charts_, purpose)}, sessions};
}

bool play_alike(const Rules& rules, const Strategy& a, const Strategy& b) {
  return play_of(rules, a) == play_of(rules, b);
}

std::vector<std::size_t> first_alike(const Rules& rules, const Space& space) {
  const auto play = [&](std::size_t candidate) { return play_of(rules, space[candidate]); };
  std::vector<std::pair<std::size_t, std::size_t>> by_hash(space.size());
  tbb::parallel_for(std::size_t{0}, space.size(), [&](std::size_t candidate) {
    by_hash[candidate] = {hash_of(play(candidate)), candidate};
  });
  std::ranges::sort(by_hash);

  std::vector<std::size_t> first(space.size());
  auto same_hash = by_hash.begin();
  for (const auto& [hash, candidate] : by_hash) {
    while (same_hash->first != hash) ++same_hash;
    auto alike = same_hash;
    while (alike->second != candidate && play(alike->second) != play(candidate)) ++alike;
    first[candidate] = alike->second;
  }
  return first;
}

}  // namespace pitboss
