#include "core/stats/betting.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <vector>

namespace pitboss {
namespace {

constexpr int kLevels = CountLevels::kCount;
constexpr double kNothing = std::numeric_limits<double>::quiet_NaN();

// The share of a bankroll that Kelly's rule bets at each level. Neighbours are pooled until it
// never falls, which also quiets the noise of rare counts.
ByLevel rising_kelly_shares(const CountProfile& profile) {
  struct Pool {
    int first;
    double won;
    double won_squared;

    double share() const { return won / won_squared; }
  };
  std::vector<Pool> pools;
  for (int level = 0; level < kLevels; ++level) {
    if (profile.won_squared[level] <= 0) continue;
    Pool pool{level, profile.won[level], profile.won_squared[level]};
    for (; !pools.empty() && pools.back().share() >= pool.share(); pools.pop_back()) {
      const Pool& lower = pools.back();
      pool = {lower.first, lower.won + pool.won, lower.won_squared + pool.won_squared};
    }
    pools.push_back(pool);
  }
  ByLevel shares{};
  for (const Pool& pool : pools) {
    std::fill(shares.begin() + pool.first, shares.end(), pool.share());
  }
  return shares;
}

// The best bets are Kelly's for some bankroll, held within the limits. So only that is searched.
ByLevel search_bets(const CountProfile& profile, BetLimits limits, bool whole) {
  constexpr double kLeastBankroll = 1;
  constexpr double kStep = 1.02;
  constexpr int kSteps = 900;
  const ByLevel shares = rising_kelly_shares(profile);
  ByLevel best{};
  double best_di = -std::numeric_limits<double>::infinity();
  double bankroll = kLeastBankroll;
  for (int step = 0; step < kSteps; ++step, bankroll *= kStep) {
    ByLevel bets{};
    for (int level = limits.first_level; level < kLevels; ++level) {
      const double bet = std::clamp<double>(bankroll * shares[level], 1, limits.spread);
      bets[level] = whole ? std::round(bet) : bet;
    }
    if (bets == best) continue;
    const double di = Yield(profile, bets).di();
    if (di <= best_di) continue;
    best = bets;
    best_di = di;
  }
  return best;
}

}  // namespace

ByLevel as_reals(const Bets& bets) {
  ByLevel reals{};
  std::ranges::copy(bets, reals.begin());
  return reals;
}

void CountProfile::add(const CountProfile& other, double weight) {
  for (int level = 0; level < kLevels; ++level) {
    rounds[level] += weight * other.rounds[level];
    won[level] += weight * other.won[level];
    won_squared[level] += weight * other.won_squared[level];
  }
}

double CountProfile::all_rounds() const {
  return std::accumulate(rounds.begin(), rounds.end(), 0.0);
}

CountSample::CountSample(const CountTable& table, const PointScale& scale) : CountSample() {
  const double bet = scale.bet();
  for (int batch = 0; batch < kBatches; ++batch) {
    CountProfile& part = batches_[batch];
    for (std::size_t level = 0; level < table.levels.size(); ++level) {
      const CountSums& sums = table.levels[level][batch];
      if (sums.rounds == 0) continue;
      part.rounds[level] = static_cast<double>(sums.rounds);
      part.won[level] = static_cast<double>(sums.points) / bet;
      part.won_squared[level] = static_cast<double>(sums.points_squared) / bet / bet;
      played_[batch] = true;
    }
    all_.add(part, 1);
  }
}

void CountSample::add(const CountSample& other, double weight) {
  all_.add(other.all_, weight);
  for (int batch = 0; batch < kBatches; ++batch) batches_[batch].add(other.batches_[batch], weight);
  played_ |= other.played_;
}

CountProfile CountSample::profile(std::optional<int> left_out) const {
  CountProfile rest = all_;
  if (left_out) rest.add(batches_[*left_out], -1);
  return rest;
}

Jackknife CountSample::measure(const std::function<double(const CountProfile&)>& figure) const {
  return {played_, [&](std::optional<int> left_out) { return figure(profile(left_out)); }};
}

Yield::Yield(const CountProfile& profile, const ByLevel& bets) {
  for (int level = 0; level < kLevels; ++level) {
    ev += bets[level] * profile.won[level];
    variance += bets[level] * bets[level] * profile.won_squared[level];
    average_bet += bets[level] * profile.rounds[level];
  }
  const double rounds = profile.all_rounds();
  ev /= rounds;
  variance = std::max(variance / rounds - ev * ev, 0.0);
  average_bet /= rounds;
}

double Yield::sd() const { return std::sqrt(variance); }
double Yield::di() const { return variance > 0 ? 1000 * ev / sd() : 0; }
double Yield::score() const { return ev > 0 ? di() * di() : kNothing; }
double Yield::n0() const { return ev > 0 ? variance / (ev * ev) : kNothing; }
double Yield::kelly_bankroll() const { return ev > 0 ? variance / ev : kNothing; }
double Yield::bankroll_for(double risk) const { return -std::log(risk) / 2 * kelly_bankroll(); }

double Yield::risk_of_ruin(double bankroll) const {
  if (ev > 0) return std::exp(-2 * bankroll / kelly_bankroll());
  return variance > 0 ? 1 : 0;
}

ByLevel ideal_bets(const CountProfile& profile, BetLimits limits) {
  return search_bets(profile, limits, false);
}

Bets best_bets(const CountProfile& profile, BetLimits limits) {
  Bets bets{};
  std::ranges::transform(search_bets(profile, limits, true), bets.begin(),
                         [](double units) { return static_cast<std::int16_t>(units); });
  return bets;
}

}  // namespace pitboss
