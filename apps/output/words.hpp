// Rules, strategies and runs in sentences.
#pragma once

#include <string>
#include <vector>

#include "search/driver.hpp"
#include "search/objective.hpp"
#include "search/strategy.hpp"

namespace pitboss {

// Breaks a paragraph into lines that start at column `indent`. The first is not indented.
std::string wrap(const std::string& paragraph, int indent = 0);

// How a round is played, without the shuffle.
std::string describe_round(const Rules& rules);
// The rules and the session, as a wrapped paragraph.
std::string describe(const Experiment& experiment);

// "stand on hard 15 and soft 18", "the chart my.csv".
std::string describe(const Strategy& strategy);
// "15", or ten with commas.
std::string describe(const TotalByUpcard& totals);

// Half the width of each 95% interval.
inline double reach_of_mean(const Estimate& estimate) {
  return reach_of_95(estimate.sessions) * estimate.mean_se;
}
inline double reach_of_ev(const Estimate& estimate) {
  return reach_of_95(estimate.sessions) * estimate.ev_per_round_se;
}
// "loses $18.73 ± 0.04 a session, and 4.030% ± 0.002% of a bet a round".
std::string describe(const Estimate& estimate);

// "mean score".
std::string describe(const Objective& objective);
// An amount of the objective, with the decimals that this uncertainty deserves.
std::string in_units(const Objective& objective, double amount, double uncertainty);

std::string describe(const Resources& resources, int ranks = 1);
// Whole lines.
std::string describe(const Effort& effort);
std::string describe(const Forecast& forecast);

std::string names_of(const std::vector<Backend>& backends);

}  // namespace pitboss
