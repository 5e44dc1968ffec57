#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "core/arithmetic.hpp"

namespace pitboss {

// How often each integer came up.
class Histogram {
 public:
  void add(std::int64_t value, std::uint64_t times = 1) {
    if (value < lowest_ || value > highest()) widen(value);
    counts_[value - lowest_] += times;
  }
  // Divides each value by `grain`, rounding down, and counts it: short sessions spend much of their
  // time here, so it is inlined to use the caller's vectors. Requires some values, a grain below
  // 2^26 and quotients within 2^24 of zero.
  template <class Int>
  [[gnu::always_inline]] void add_all(std::span<Int> values, std::int64_t grain) {
    // Adding an offset makes truncation round down, and the half keeps rounding errors harmless.
    constexpr int kOffset = 1 << 24;
    const double inverse = 1 / static_cast<double>(grain);
    Int least = kOffset;
    Int most = -kOffset;
    for (Int& value : values) {
      value = static_cast<int>((static_cast<double>(value) + 0.5) * inverse + kOffset) - kOffset;
      least = std::min(least, value);
      most = std::max(most, value);
    }
    add(least, 0);
    add(most, 0);
    std::uint64_t* const counts = counts_.data();
    const std::int64_t lowest = lowest_;
    for (const Int value : values) ++counts[value - lowest];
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

  template <class Archive>
  void serialize(Archive& archive) {
    archive(lowest_, counts_);
  }

 private:
  void widen(std::int64_t value);

  std::int64_t lowest_ = 0;
  std::vector<std::uint64_t> counts_;
};

}  // namespace pitboss
