// Estimates drawn from tallies. Sessions are the samples: the rounds of one shoe are not
// independent.
#pragma once

#include <array>
#include <cstdint>

#include "core/stats/tally.hpp"

namespace pitboss {

// What points are worth.
struct Stakes {
  PointScale scale;
  double bet;  // money

  double money(double points) const { return points * bet / scale.bet(); }
  double money(const Winnings& won) const { return money(static_cast<double>(scale.points(won))); }
};

// A tally's sums over some of its batches.
using Totals = std::array<Int128, Tally::Batches::count>;
Totals totals(const Tally& tally);
Totals without_batch(Totals all, const Tally& tally, int batch);

// Scores are money. One session has no spread: its variance is 0 and its errors are NaN.
struct Estimate {
  std::uint64_t sessions = 0;
  std::uint64_t rounds = 0;
  double mean = 0;
  double mean_se = 0;
  double variance = 0;
  double p_ahead = 0;
  double ev_per_round = 0;  // in bets
  double ev_per_round_se = 0;
  double sd_per_round = 0;  // known only from a table by count

  double rounds_per_session() const {
    return static_cast<double>(rounds) / static_cast<double>(sessions);
  }
};

Estimate estimate(const Totals& sums, const Stakes& stakes);
// Of the sessions of both, which must share none and have two or more each.
Estimate pooled(const Estimate& a, const Estimate& b);

// Shares of all rounds, and the spread of one.
struct RoundRates {
  double wins = 0;
  double pushes = 0;
  double losses = 0;
  double busts = 0;
  double naturals = 0;
  double sd = 0;  // in bets
};

// Requires a tally with details.
RoundRates round_rates(const Tally& tally, const PointScale& scale);

// The value that Student's t exceeds with this chance. Infinite for fewer than two samples.
double critical_t(double upper_tail, std::uint64_t samples);

// How many standard errors a 95% interval reaches to each side.
inline double reach_of_95(std::uint64_t samples) { return critical_t(0.025, samples); }

}  // namespace pitboss
