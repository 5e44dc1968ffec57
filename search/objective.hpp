#pragma once

#include <cmath>
#include <cstdint>

#include "core/stats/estimate.hpp"

namespace pitboss {

// What makes one candidate better than another.
struct Objective {
  enum class Kind : std::uint8_t { mean, variance, risk_adjusted, p_ahead };

  Kind kind = Kind::mean;
  double risk_aversion = 1;

  double of(const Estimate& estimate) const {
    switch (kind) {
      case Kind::mean: return estimate.mean;
      case Kind::variance: return estimate.variance;
      case Kind::risk_adjusted: return estimate.mean - risk_aversion * std::sqrt(estimate.variance);
      case Kind::p_ahead: return estimate.p_ahead;
    }
    return 0;
  }

  // Times this, more is better.
  double sign() const { return kind == Kind::variance ? -1 : 1; }
};

}  // namespace pitboss
