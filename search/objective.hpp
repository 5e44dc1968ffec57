#pragma once

#include <cmath>
#include <cstdint>

#include "core/stats/betting.hpp"

namespace pitboss {

// What makes one candidate better than another.
struct Objective {
  enum class Kind : std::uint8_t { mean, variance, risk_adjusted, p_ahead, di };

  Kind kind = Kind::mean;
  double risk_aversion = 1;
  int largest_bet = 1;  // of any candidate, in units

  double of(const Estimate& estimate) const {
    switch (kind) {
      case Kind::mean: return estimate.mean;
      case Kind::variance: return estimate.variance;
      case Kind::risk_adjusted: return estimate.mean - risk_aversion * std::sqrt(estimate.variance);
      case Kind::p_ahead: return estimate.p_ahead;
      case Kind::di: return Yield(estimate).di();
    }
    return 0;
  }

  // Times this, more is better.
  double sign() const { return kind == Kind::variance ? -1 : 1; }

  // In these, `typical` is of any good candidate, and `bet` is money.
  // What 0.01% of a bet on each round is worth.
  double usual_tolerance(double bet, const Estimate& typical) const;
  // What one changed decision can do to one session's part in the objective.
  double swing(double bet, const Estimate& typical) const;

  // In proportion to how much better the objective is for each unit of a score's mean and variance.
  struct Slopes {
    double mean = 0;
    double variance = 0;
  };
  Slopes slopes(const Estimate& estimate) const;
};

}  // namespace pitboss
