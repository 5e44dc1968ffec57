// What a way of betting earns and risks, worked out from a table by count.
#pragma once

#include <array>
#include <functional>

#include "core/game/counter.hpp"
#include "core/stats/count_table.hpp"
#include "core/stats/jackknife.hpp"

namespace pitboss {

// A number for each of the CountLevels.
using ByLevel = std::array<double, CountLevels::kCount>;

ByLevel as_reals(const Bets& bets);

// Sums over rounds, as in a CountTable, but in bets.
struct CountProfile {
  ByLevel rounds{};
  ByLevel won{};
  ByLevel won_squared{};

  void add(const CountProfile& other, double weight);

  double all_rounds() const;
  // These two are NaN at a level that never came up.
  double ev(int level) const { return won[level] / rounds[level]; }
  double variance(int level) const {
    return won_squared[level] / rounds[level] - ev(level) * ev(level);
  }
};

// A profile, and its part from each batch, which give any figure its error.
class CountSample {
 public:
  CountSample() : batches_(kBatches) {}
  CountSample(const CountTable& table, const PointScale& scale);

  void add(const CountSample& other, double weight);

  Jackknife::Batches played() const { return played_; }
  CountProfile profile(std::optional<int> left_out = std::nullopt) const;
  Jackknife measure(const std::function<double(const CountProfile&)>& figure) const;

 private:
  CountProfile all_;
  std::vector<CountProfile> batches_;
  Jackknife::Batches played_;
};

// For each round dealt, whether bet on or sat out, in the unit of the bets. What a losing game
// lacks is NaN.
struct Yield {
  Yield(const CountProfile& profile, const ByLevel& bets);

  // Of rounds that are known only by their EV and SD.
  explicit Yield(const Estimate& estimate)
      : ev(estimate.ev_per_round), variance(estimate.sd_per_round * estimate.sd_per_round) {}

  double sd() const;
  // The desirability index, with the sign of the EV.
  double di() const;
  double score() const;
  // The rounds after which the expected win is one SD.
  double n0() const;
  // The chance of ever losing the bankroll, with bets that never change.
  double risk_of_ruin(double bankroll) const;
  double bankroll_for(double risk) const;
  // The bankroll that these bets make grow fastest.
  double kelly_bankroll() const;

  double ev = 0;
  double variance = 0;
  double average_bet = 0;
};

// The bets that a ramp may make.
struct BetLimits {
  int spread = 8;       // the largest bet, where the smallest is 1
  int first_level = 0;  // below it there is no bet
};

// Of the bets that never fall as the count rises, and are least wherever the player has no edge,
// those with the highest DI.
ByLevel ideal_bets(const CountProfile& profile, BetLimits limits);
// The same, in whole units.
Bets best_bets(const CountProfile& profile, BetLimits limits);

}  // namespace pitboss
