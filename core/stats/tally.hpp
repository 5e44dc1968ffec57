// What simulation counts. Tallies are integers, so they add exactly and in any order: that is why
// results do not depend on how the work was divided.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>

#include "core/game/session.hpp"
#include "core/stats/count_table.hpp"
#include "core/stats/histogram.hpp"

namespace pitboss {

// Sums over sessions, for each batch. Scores are in points.
template <class Int>
struct BatchSums {
  enum Sum {
    sessions,
    ahead,
    score,
    rounds,
    score_squared,
    score_by_rounds,
    rounds_squared,
    count
  };

  // A sum's batches lie side by side, so that adding neighbouring sessions vectorises.
  std::array<std::array<Int, kBatches>, count> sums{};

  // Calls `add(sum, term)` with what one session adds to each sum.
  template <class Score, class Add>
  static constexpr void for_each_term(Score points, Score rounds_played, Add add) {
    add(sessions, Int{1});
    add(ahead, Int{points > 0 ? 1 : 0});
    add(score, Int{points});
    add(rounds, Int{rounds_played});
    add(score_squared, Int{points} * points);
    add(score_by_rounds, Int{points} * rounds_played);
    add(rounds_squared, Int{rounds_played} * rounds_played);
  }

  template <class Score>
  constexpr void add_session(int batch, Score points, Score rounds_played) {
    for_each_term(points, rounds_played, [&](Sum sum, Int term) { sums[sum][batch] += term; });
  }

  template <class Other>
  constexpr BatchSums& operator+=(const BatchSums<Other>& other) {
    for (int sum = 0; sum < count; ++sum) {
      for (int batch = 0; batch < kBatches; ++batch) sums[sum][batch] += other.sums[sum][batch];
    }
    return *this;
  }

  constexpr Int total(Sum sum) const {
    Int all = 0;
    for (const Int part : sums[sum]) all += part;
    return all;
  }

  constexpr bool operator==(const BatchSums&) const = default;
};

// Sums over single rounds.
template <class Int>
struct RoundSums {
  Int wins = 0;  // rounds that won money
  Int losses = 0;
  Int busts = 0;  // rounds in which a hand of the player's bust
  Int naturals = 0;
  Int points_squared = 0;

  constexpr void add_round(std::int64_t points, bool bust, bool natural) {
    *this += RoundSums<std::int64_t>{points > 0, points < 0, bust, natural, points * points};
  }

  // Calls `add(ours, theirs)` for each sum.
  template <class Other, class Add>
  constexpr void combine(const RoundSums<Other>& other, Add add) {
    add(wins, other.wins);
    add(losses, other.losses);
    add(busts, other.busts);
    add(naturals, other.naturals);
    add(points_squared, other.points_squared);
  }

  template <class Other>
  constexpr RoundSums& operator+=(const RoundSums<Other>& other) {
    combine(other, [](Int& ours, Other theirs) { ours += theirs; });
    return *this;
  }

  constexpr bool operator==(const RoundSums&) const = default;
};

// All that is known of one candidate.
struct Tally {
  using Batches = BatchSums<Int128>;

  Batches batches;
  // These two are kept only when a job asks for details. Rounds are as if for a flat bet.
  RoundSums<Int128> rounds;
  Histogram scores;  // in units of score_grain(), rounded down
  CountTable by_count;

  Tally& operator+=(const Tally& other) {
    batches += other.batches;
    rounds += other.rounds;
    scores += other.scores;
    by_count += other.by_count;
    return *this;
  }

  bool operator==(const Tally&) const = default;
};

// Adds each tally to its counterpart, and empties it.
inline void drain(std::span<Tally> from, std::span<Tally> into) {
  for (std::size_t i = 0; i < from.size(); ++i) into[i] += std::exchange(from[i], {});
}

inline std::uint64_t rounds_in(std::span<const Tally> tallies) {
  Int128 rounds = 0;
  for (const Tally& tally : tallies) rounds += tally.batches.total(Tally::Batches::rounds);
  return static_cast<std::uint64_t>(rounds);
}

}  // namespace pitboss
