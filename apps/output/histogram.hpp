// Session scores in bins of a round width.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "apps/output/json_fwd.hpp"
#include "core/stats/histogram.hpp"

namespace pitboss {

// Scores from `from` up to, but not including, `to`. The outermost bins may be wider.
struct Bin {
  double from;
  double to;
  std::uint64_t sessions;
};

// Each step of `scores` is worth `step` in money.
std::vector<Bin> score_bins(const Histogram& scores, double step);

// From the `histogram` of a result.
std::vector<Bin> bins_in(const Json& histogram);

std::string histogram_text(const std::vector<Bin>& bins);

}  // namespace pitboss
