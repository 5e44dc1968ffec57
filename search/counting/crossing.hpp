// Where one action overtakes another as the count rises.
#pragma once

#include "core/stats/betting.hpp"

namespace pitboss {

// What one action gains over another at each level, and how often that level comes up.
struct Gains {
  ByLevel gain{};
  ByLevel share{};

  static Gains between(const CountProfile& action, const CountProfile& other);
};

struct Line {
  double at_zero = 0;
  double slope = 0;

  double at(double level) const { return at_zero + slope * level; }
  double crossing() const { return -at_zero / slope; }
};

// The levels that are left when this share of the rounds is cut from each end.
struct LevelRange {
  int low;
  int high;
};
LevelRange usual_levels(const ByLevel& share, double cut);

// The straight line that fits the gains best. NaN if only one level came up.
Line fit(const Gains& gains);
// The same, with most weight near one level: gains are not quite straight.
Line fit_near(const Gains& gains, double level);
// The level at which fit_near() is zero, if that is within the range; else the nearer end.
double find_crossing(const Gains& gains, LevelRange range);

}  // namespace pitboss
