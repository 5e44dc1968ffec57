#include "search/soundness.hpp"

#include <algorithm>

namespace pitboss {
namespace {

using Sum = Tally::Batches;

double real(Int128 sum) { return static_cast<double>(sum); }

// The Cauchy-Schwarz inequality, with room for rounding.
bool could_be_products(Int128 xy, Int128 xx, Int128 yy) {
  return xx >= 0 && yy >= 0 && real(xy) * real(xy) <= 1.001 * real(xx) * real(yy);
}

bool sound_batches(const Sum& batches) {
  double sessions = 0;
  double squares = 0;
  for (int batch = 0; batch < kBatches; ++batch) {
    const auto sum = [&](Sum::Sum which) { return batches.sums[which][batch]; };
    const bool sound =
        could_be_products(sum(Sum::score), sum(Sum::score_squared), sum(Sum::sessions)) &&
        could_be_products(sum(Sum::rounds), sum(Sum::rounds_squared), sum(Sum::sessions)) &&
        could_be_products(sum(Sum::score_by_rounds), sum(Sum::score_squared),
                          sum(Sum::rounds_squared)) &&
        sum(Sum::ahead) >= 0 && sum(Sum::ahead) <= sum(Sum::sessions) &&
        sum(Sum::sessions) <= sum(Sum::rounds);
    if (!sound) return false;
    sessions += real(sum(Sum::sessions));
    squares += real(std::max(sum(Sum::score_squared), sum(Sum::rounds_squared)));
  }
  return sessions <= kMaxGamesInAll && squares <= kMostSquares;
}

bool sound_rounds(const RoundSums<Int128>& sums) {
  bool sound = true;
  RoundSums<Int128>().combine(sums, [&](Int128& /*ours*/, Int128 sum) {
    sound = sound && sum >= 0 && real(sum) <= kMostSquares;
  });
  return sound;
}

bool sound_counts(const CountTable& table) {
  double squares = 0;
  for (const auto& level : table.levels) {
    for (const CountSums& sums : level) {
      if (!could_be_played(sums)) return false;
      squares += real(std::max(sums.points_squared, sums.rounds));
    }
  }
  return squares <= kMostSquares;
}

}  // namespace

bool could_be_played(const CountSums& sums) {
  return could_be_products(sums.points, sums.points_squared, sums.rounds);
}

bool could_be_played(const Tally& tally) {
  return sound_batches(tally.batches) && sound_rounds(tally.rounds) && sound_counts(tally.by_count);
}

}  // namespace pitboss
