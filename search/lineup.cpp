#include "search/lineup.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <string_view>
#include <type_traits>
#include <utility>

namespace pitboss {
namespace {

// Two strategies play alike if these are equal.
struct Play {
  Play(const Rules& rules, const Strategy& strategy)
      : chart(as_played(rules, chart_of(strategy))), counter(strategy.counter) {}

  bool operator==(const Play& other) const {
    return chart == other.chart &&
           (counter && other.counter ? *counter == *other.counter : counter == other.counter);
  }

  Chart chart;
  std::shared_ptr<const Counter> counter;
};

template <class Part>
std::size_t hash_of(const Part& part) {
  static_assert(std::has_unique_object_representations_v<Part>);
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(&part), sizeof part});
}

std::size_t hash_of(const Play& play) {
  return hash_of(play.chart) +
         (play.counter ? hash_of(play.counter->system.tags) + hash_of(play.counter->bets) : 0);
}

}  // namespace

Request Lineup::request(const Experiment& experiment, const std::vector<Strategy>& strategies,
                        Purpose purpose, SessionRange sessions) {
  charts_.resize(strategies.size());
  tbb::parallel_for(std::size_t{0}, charts_.size(),
                    [&](std::size_t i) { charts_[i] = chart_of(strategies[i]); });
  // Neighbours that count alike share a job, and so the dealing.
  Request request{{}, sessions};
  for (std::size_t first = 0, end = 0; first < strategies.size(); first = end) {
    const std::shared_ptr<const Counter>& counter = strategies[first].counter;
    while (end < strategies.size() && strategies[end].counter == counter) ++end;
    request.jobs.push_back(experiment.job(std::span(charts_).subspan(first, end - first), purpose));
    if (counter) request.jobs.back().counter = *counter;
  }
  return request;
}

bool play_alike(const Rules& rules, const Strategy& a, const Strategy& b) {
  return Play(rules, a) == Play(rules, b);
}

std::vector<std::size_t> first_alike(const Rules& rules, const Space& space) {
  const auto play = [&](std::size_t candidate) { return Play(rules, space[candidate]); };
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
