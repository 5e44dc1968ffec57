// What simulation counts. Tallies are integers, so they add exactly and in any order: that is why
// results do not depend on how the work was divided.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/game/payout.hpp"
#include "core/stats/histogram.hpp"

namespace pitboss {

using Int128 = __int128;

// Sessions are dealt out to batches in turn. Comparing the batches gives the error of any figure.
inline constexpr int kBatches = 64;
constexpr int batch_of(std::uint64_t session) { return static_cast<int>(session % kBatches); }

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

  template <class Score>
  constexpr void add_session(int batch, Score points, Score rounds_played) {
    sums[sessions][batch] += 1;
    sums[ahead][batch] += points > 0 ? 1 : 0;
    sums[score][batch] += points;
    sums[rounds][batch] += rounds_played;
    sums[score_squared][batch] += Int{points} * points;
    sums[score_by_rounds][batch] += Int{points} * rounds_played;
    sums[rounds_squared][batch] += Int{rounds_played} * rounds_played;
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

  template <class Other>
  constexpr RoundSums& operator+=(const RoundSums<Other>& other) {
    wins += other.wins;
    losses += other.losses;
    busts += other.busts;
    naturals += other.naturals;
    points_squared += other.points_squared;
    return *this;
  }

  constexpr bool operator==(const RoundSums&) const = default;
};

// All that is known of one candidate.
struct Tally {
  using Batches = BatchSums<Int128>;

  Batches batches;
  // These two are kept only when a job asks for details.
  RoundSums<Int128> rounds;
  Histogram half_bet_scores;

  void add_score_to_histogram(const PointScale& scale, std::int64_t points) {
    half_bet_scores.add(floor_div<std::int64_t>(points, scale.half_bet()));
  }

  Tally& operator+=(const Tally& other) {
    batches += other.batches;
    rounds += other.rounds;
    half_bet_scores += other.half_bet_scores;
    return *this;
  }

  bool operator==(const Tally&) const = default;
};

inline std::uint64_t rounds_in(std::span<const Tally> tallies) {
  Int128 rounds = 0;
  for (const Tally& tally : tallies) rounds += tally.batches.total(Tally::Batches::rounds);
  return static_cast<std::uint64_t>(rounds);
}

}  // namespace pitboss
