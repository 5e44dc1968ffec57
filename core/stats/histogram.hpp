#pragma once

#include <cstdint>
#include <vector>

namespace pitboss {

// Rounds towards minus infinity. The divisor is positive.
template <class Int>
constexpr Int floor_div(Int dividend, Int divisor) {
  return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
}

// How often each integer came up.
class Histogram {
 public:
  void add(std::int64_t value, std::uint64_t times = 1) {
    if (value < lowest_ || value > highest()) widen(value);
    counts_[value - lowest_] += times;
  }
  Histogram& operator+=(const Histogram& other);

  bool empty() const { return counts_.empty(); }
  std::int64_t lowest() const { return lowest_; }
  std::int64_t highest() const { return lowest_ + static_cast<std::int64_t>(counts_.size()) - 1; }
  // How many values lie in [from, to).
  std::uint64_t count(std::int64_t from, std::int64_t to) const;
  // The least value with at least this share of the counts at or below it. Requires some counts.
  std::int64_t quantile(double share) const;

  bool operator==(const Histogram&) const = default;

 private:
  void widen(std::int64_t value);

  std::int64_t lowest_ = 0;
  std::vector<std::uint64_t> counts_;
};

}  // namespace pitboss
