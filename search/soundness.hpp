// What restored state must meet before a search indexes or counts with it. A checksum shows only
// that a file is as its writer left it.
#pragma once

#include <stdexcept>

#include "core/stats/tally.hpp"

namespace pitboss {

// The config's limits keep every sum of squares below this.
inline constexpr double kMostSquares = 0x1p125;

inline void require_sound(bool sound) {
  if (!sound) throw std::invalid_argument("a value is out of range");
}

// Whether its sums agree with each other, and are small enough for the statistics.
bool could_be_played(const Tally& tally);
bool could_be_played(const CountSums& sums);

}  // namespace pitboss
