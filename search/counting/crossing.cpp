#include "search/counting/crossing.hpp"

#include <algorithm>
#include <cmath>

namespace pitboss {
namespace {

constexpr int kLevels = CountLevels::kCount;

struct Spread {
  double mean = 0;
  double variance = 0;
};

Spread spread_of(const ByLevel& weights) {
  double all = 0;
  Spread spread;
  for (int level = 0; level < kLevels; ++level) {
    all += weights[level];
    spread.mean += weights[level] * level;
  }
  spread.mean /= all;
  for (int level = 0; level < kLevels; ++level) {
    spread.variance += weights[level] / all * (level - spread.mean) * (level - spread.mean);
  }
  return spread;
}

Line weighted_fit(const ByLevel& gain, const ByLevel& weights) {
  const Spread spread = spread_of(weights);
  double all = 0;
  double sum = 0;
  double product = 0;
  for (int level = 0; level < kLevels; ++level) {
    all += weights[level];
    sum += weights[level] * gain[level];
    product += weights[level] * gain[level] * (level - spread.mean);
  }
  const double slope = product / all / spread.variance;
  return {sum / all - slope * spread.mean, slope};
}

}  // namespace

Gains Gains::between(const CountProfile& action, const CountProfile& other) {
  Gains gains;
  const double rounds = action.all_rounds();
  for (int level = 0; level < kLevels; ++level) {
    // Leaving a batch out of weighted sums can leave a speck where there should be nothing.
    constexpr double kSpeck = 1e-9;
    if (std::min(action.rounds[level], other.rounds[level]) < kSpeck) continue;
    gains.gain[level] = action.ev(level) - other.ev(level);
    gains.share[level] = action.rounds[level] / rounds;
  }
  return gains;
}

LevelRange usual_levels(const ByLevel& share, double cut) {
  LevelRange range = {0, kLevels - 1};
  for (double below = share[range.low]; below < cut && range.low < range.high;) {
    below += share[++range.low];
  }
  for (double above = share[range.high]; above < cut && range.high > range.low;) {
    above += share[--range.high];
  }
  return range;
}

Line fit(const Gains& gains) { return weighted_fit(gains.gain, gains.share); }

Line fit_near(const Gains& gains, double level) {
  // The weight halves about one SD of the count away. Plain arithmetic keeps the result the same
  // with every maths library.
  const double width = 2.5 * spread_of(gains.share).variance;
  ByLevel weights = gains.share;
  for (int other = 0; other < kLevels; ++other) {
    const double far = 1 + (other - level) * (other - level) / width;
    weights[other] /= far * far;
  }
  return weighted_fit(gains.gain, weights);
}

double find_crossing(const Gains& gains, LevelRange range) {
  constexpr int kRefits = 3;
  Line line = fit(gains);
  double level = range.low;
  for (int refit = 0; refit <= kRefits && std::isfinite(line.crossing()); ++refit) {
    level = std::clamp<double>(line.crossing(), range.low, range.high);
    line = fit_near(gains, level);
  }
  return level;
}

}  // namespace pitboss
