#include "search/objective.hpp"

#include <algorithm>
#include <numbers>

namespace pitboss {
namespace {

// A round's SD is close to one bet under any sensible play with a flat bet.
double usual_sd(double bet, const Estimate& estimate) {
  return bet * std::max(estimate.sd_per_round, 1.0) * std::sqrt(estimate.rounds_per_session());
}

// About how far the objective moves when a score's mean and SD move by this much money.
double worth(const Objective& objective, double money, double bet, const Estimate& typical) {
  const double sd = usual_sd(bet, typical);
  using enum Objective::Kind;
  constexpr double kNormalPeak = std::numbers::inv_sqrtpi / std::numbers::sqrt2;
  switch (objective.kind) {
    case mean: return money;
    case variance: return 2 * sd * money;
    case risk_adjusted: return (1 + objective.risk_aversion) * money;
    case p_ahead: return kNormalPeak * money / sd;
    case di:
      return 1000 * money / bet / typical.rounds_per_session() /
             std::max(typical.sd_per_round, 1.0);
  }
  return 0;
}

}  // namespace

double Objective::usual_tolerance(double bet, const Estimate& typical) const {
  constexpr double kShareOfEachBet = 1e-4;
  return worth(*this, kShareOfEachBet * bet * typical.rounds_per_session(), bet, typical);
}

double Objective::swing(double bet, const Estimate& typical) const {
  constexpr double kLostDoubleToWon = 4;
  return kind == Kind::p_ahead ? 1
                               : worth(*this, kLostDoubleToWon * bet * largest_bet, bet, typical);
}

Objective::Slopes Objective::slopes(const Estimate& estimate) const {
  // Play with no spread at all gives no slope to follow.
  if (estimate.variance <= 0) return {.mean = 1};
  switch (kind) {
    case Kind::mean:
    case Kind::di: return {.mean = 1};
    case Kind::variance: return {.variance = -1};
    case Kind::risk_adjusted:
      return {.mean = 1, .variance = -risk_aversion / (2 * std::sqrt(estimate.variance))};
    // A normal score's chance rises with mean / SD, so a losing player gains from spread.
    case Kind::p_ahead: return {.mean = 1, .variance = -estimate.mean / (2 * estimate.variance)};
  }
  return {};
}

}  // namespace pitboss
