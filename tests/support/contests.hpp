// For the tests of the race and of evolution.
#pragma once

#include <utility>

#include "search/contest.hpp"
#include "search/driver.hpp"

namespace pitboss::test {

// Games whose exact values the solver gives.
inline constexpr Rules kFreshShoe{.shuffle = Shuffle::every_round};
inline constexpr Rules kUpcardShown{.shuffle = Shuffle::every_round, .upcard = Upcard::shown};

inline Space pairs(const TotalRanges& hard, const TotalRanges& soft) {
  Space space;
  space.add_pairs(hard, soft);
  return space;
}

inline pitboss::Outcome finish(Contest&& contest,
                               const Resources& resources = {fastest_cpu_backend(), 2}) {
  run(contest, resources);
  return std::move(contest).outcome();
}

}  // namespace pitboss::test
