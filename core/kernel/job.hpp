#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>

#include "core/game/counter.hpp"
#include "core/game/opening.hpp"
#include "core/game/session.hpp"
#include "core/random/deal_plan.hpp"

namespace pitboss {

// Sessions [begin, end), numbered from 0.
struct SessionRange {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;

  constexpr std::uint64_t size() const { return end - begin; }
};

// What to simulate. Every candidate plays the same shoes.
struct Job {
  Rules rules;
  int games = 12;
  Stream stream{};
  std::span<const Chart> candidates{};
  bool details = false;  // whether to tally single rounds and the histogram of scores too
  std::optional<ForcedOpening> opening{};
  // With a forced opening too, bets and tallies go by the count at the first decision.
  std::optional<Counter> counter{};

  constexpr CardCounts gone() const { return opening ? opening->gone : CardCounts{}; }
  constexpr DealPlan deal_plan() const { return DealPlan(rules.decks, gone()); }
};

// An upper bound on the size of a session's score.
constexpr std::int64_t most_points(const Job& job) {
  const Rules& rules = job.rules;
  const PointScale scale(rules);
  int bets = rules.max_hands * (rules.doubling == Doubling::none ? 1 : 2);
  if (job.counter) bets = (bets + 1) * job.counter->largest_bet();
  return most_rounds(rules, job.games) * bets * std::max(scale.bet(), scale.blackjack());
}

// No histogram of scores has more steps than this on either side of zero.
inline constexpr std::int64_t kMostScoreSteps = 1 << 20;

// The points in one step of a histogram of scores: half a bet, or for very long sessions a power of
// ten times that.
constexpr std::int64_t score_grain(const Job& job) {
  std::int64_t grain = PointScale(job.rules).half_bet();
  while (most_points(job) / grain >= kMostScoreSteps) grain *= 10;
  return grain;
}

}  // namespace pitboss
