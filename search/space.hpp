// The candidates of a search.
#pragma once

#include <algorithm>
#include <cstddef>
#include <stdexcept>
#include <utility>
#include <vector>

#include "search/strategy.hpp"

namespace pitboss {

// Thresholds from `low` to `high`: one for all upcards together, or one for each.
struct TotalRange {
  TotalByUpcard low;
  TotalByUpcard high;
  bool by_upcard = false;

  double size() const;
};

// Any of several ranges.
using TotalRanges = std::vector<TotalRange>;
inline TotalRanges totals_from(int low, int high) {
  return {{for_every_upcard(low), for_every_upcard(high)}};
}
// Counts a threshold once for each range that holds it. It may be far too many to list.
double size(const TotalRanges& ranges);

class Space {
 public:
  static constexpr std::size_t kMaxCandidates = 1'000'000;
  struct TooLarge : std::length_error {
    explicit TooLarge(double size)
        : length_error("too many candidates to list"), candidates(size) {}
    double candidates;
  };

  static Space listing(std::vector<Strategy> strategies);

  // Every hard threshold with every soft one. Throws TooLarge.
  void add_pairs(const TotalRanges& hard, const TotalRanges& soft);
  // Each threshold for hard and soft hands alike. Throws TooLarge.
  void add_single(const TotalRanges& totals);
  void add(Strategy strategy) { singles_.push_back(std::move(strategy)); }

  // Plays every strategy so far with the counter of each of these. Nothing may be added after it.
  void count_with(const std::vector<Strategy>& counting);

  std::size_t size() const { return strategies() * std::max<std::size_t>(counters_.size(), 1); }
  Strategy operator[](std::size_t candidate) const;

 private:
  std::size_t strategies() const { return thresholds_.size() + singles_.size(); }
  void make_room(double candidates);

  std::vector<Thresholds> thresholds_;
  std::vector<Strategy> singles_;
  std::vector<std::shared_ptr<const Counter>> counters_;
};

// Every threshold that is worth trying.
inline TotalRanges sensible_hard() { return totals_from(12, 21); }
inline TotalRanges sensible_soft() { return totals_from(13, 21); }

}  // namespace pitboss
