#include "core/stats/estimate.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <limits>

namespace pitboss {
namespace {

using Sum = Tally::Batches;

double real(Int128 value) { return static_cast<double>(value); }

// The sum of (x - mean x)(y - mean y). Centring on whole numbers first is exact, so a large mean
// costs no digits.
double centred_product(Int128 n, Int128 x, Int128 y, Int128 xy) {
  if (n < 2) return 0;
  const Int128 whole_x = x / n;
  const Int128 whole_y = y / n;
  const Int128 rest_x = x - whole_x * n;
  const Int128 rest_y = y - whole_y * n;
  return real(xy - whole_x * y - whole_y * rest_x) - real(rest_x) * real(rest_y) / real(n);
}

}  // namespace

Totals totals(const Tally& tally) {
  Totals all;
  for (int sum = 0; sum < Sum::count; ++sum) all[sum] = tally.batches.total(Sum::Sum(sum));
  return all;
}

Totals without_batch(Totals all, const Tally& tally, int batch) {
  for (int sum = 0; sum < Sum::count; ++sum) all[sum] -= tally.batches.sums[sum][batch];
  return all;
}

Estimate estimate(const Totals& sums, const Stakes& stakes) {
  const Int128 n = sums[Sum::sessions];
  const Int128 score = sums[Sum::score];
  const Int128 rounds = sums[Sum::rounds];
  const double scores = centred_product(n, score, score, sums[Sum::score_squared]);
  const double cross = centred_product(n, score, rounds, sums[Sum::score_by_rounds]);
  const double lengths = centred_product(n, rounds, rounds, sums[Sum::rounds_squared]);

  // A figure for each round is a ratio of two means, and has the error of one.
  const double per_round = real(score) / real(rounds);
  const double residuals = scores - 2 * per_round * cross + per_round * per_round * lengths;
  const auto standard_error = [n](double squares) {
    return n > 1 ? std::sqrt(std::max(squares, 0.0) / real(n - 1) / real(n))
                 : std::numeric_limits<double>::quiet_NaN();
  };
  return {
      .sessions = static_cast<std::uint64_t>(n),
      .rounds = static_cast<std::uint64_t>(rounds),
      .mean = stakes.money(real(score) / real(n)),
      .mean_se = stakes.money(standard_error(scores)),
      .variance = n > 1 ? stakes.money(stakes.money(scores / real(n - 1))) : 0,
      .p_ahead = real(sums[Sum::ahead]) / real(n),
      .ev_per_round = per_round / stakes.scale.bet(),
      .ev_per_round_se = standard_error(residuals) * real(n) / real(rounds) / stakes.scale.bet()};
}

Estimate pooled(const Estimate& a, const Estimate& b) {
  const double n = real(a.sessions + b.sessions);
  const double share = real(b.sessions) / n;
  const double round_share = real(b.rounds) / real(a.rounds + b.rounds);
  const double gap = b.mean - a.mean;
  const double squares = real(a.sessions - 1) * a.variance + real(b.sessions - 1) * b.variance +
                         gap * gap * real(a.sessions) * share;
  const double error_a = (1 - round_share) * a.ev_per_round_se;
  const double error_b = round_share * b.ev_per_round_se;
  return {.sessions = a.sessions + b.sessions,
          .rounds = a.rounds + b.rounds,
          .mean = std::lerp(a.mean, b.mean, share),
          .mean_se = std::sqrt(squares / (n - 1) / n),
          .variance = squares / (n - 1),
          .p_ahead = std::lerp(a.p_ahead, b.p_ahead, share),
          .ev_per_round = std::lerp(a.ev_per_round, b.ev_per_round, round_share),
          .ev_per_round_se = std::sqrt(error_a * error_a + error_b * error_b),
          .sd_per_round = std::lerp(a.sd_per_round, b.sd_per_round, round_share)};
}

RoundRates round_rates(const Tally& tally, const PointScale& scale) {
  const RoundSums<Int128>& counts = tally.rounds;
  const Int128 rounds = tally.batches.total(Sum::rounds);
  const Int128 score = tally.batches.total(Sum::score);
  const auto share = [rounds](Int128 count) { return real(count) / real(rounds); };
  const double squares = centred_product(rounds, score, score, counts.points_squared);
  return {.wins = share(counts.wins),
          .pushes = share(rounds - counts.wins - counts.losses),
          .losses = share(counts.losses),
          .busts = share(counts.busts),
          .naturals = share(counts.naturals),
          .sd = rounds > 1 ? std::sqrt(squares / real(rounds - 1)) / scale.bet() : 0};
}

double critical_t(double upper_tail, std::uint64_t samples) {
  if (samples < 2) return std::numeric_limits<double>::infinity();
  const boost::math::students_t distribution(static_cast<double>(samples - 1));
  return boost::math::quantile(boost::math::complement(distribution, upper_tail));
}

}  // namespace pitboss
