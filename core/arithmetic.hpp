#pragma once

namespace pitboss {

// Rounds towards minus infinity. The divisor is positive.
template <class Int>
constexpr Int floor_div(Int dividend, Int divisor) {
  return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
}

}  // namespace pitboss
