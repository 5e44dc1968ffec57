// Bets as people list them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/game/counter.hpp"

namespace pitboss {

// Bet this many units from this count up.
struct RampStep {
  int count = 0;
  int units = 1;

  bool operator==(const RampStep&) const = default;
};

// In rising order of count. Below the first step the bet is one unit.
using Ramp = std::vector<RampStep>;

// "2:2,3:4,4:8", or "flat" for no steps.
std::string ramp_text(const Ramp& ramp);
// Throws InputError, with the cause.
Ramp parse_ramp(std::string_view text);

// Requires no step above the levels.
Bets bets_of(const Ramp& ramp, const CountLevels& levels);
Ramp ramp_of(const Bets& bets, const CountLevels& levels);

}  // namespace pitboss
