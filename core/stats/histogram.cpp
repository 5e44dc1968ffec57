#include "core/stats/histogram.hpp"

#include <algorithm>

namespace pitboss {

Histogram& Histogram::operator+=(const Histogram& other) {
  for (std::int64_t value = other.lowest(); value <= other.highest(); ++value) {
    add(value, other.counts_[value - other.lowest_]);
  }
  return *this;
}

std::uint64_t Histogram::count(std::int64_t from, std::int64_t to) const {
  std::uint64_t total = 0;
  for (std::int64_t value = std::max(from, lowest_); value < std::min(to, highest() + 1); ++value) {
    total += counts_[value - lowest_];
  }
  return total;
}

std::int64_t Histogram::quantile(double share) const {
  const double wanted = share * static_cast<double>(count(lowest(), highest() + 1));
  std::uint64_t seen = 0;
  for (std::int64_t value = lowest(); value < highest(); ++value) {
    seen += counts_[value - lowest_];
    if (static_cast<double>(seen) >= wanted) return value;
  }
  return highest();
}

void Histogram::widen(std::int64_t value) {
  if (empty()) lowest_ = value;
  if (value < lowest_) {
    counts_.insert(counts_.begin(), lowest_ - value, 0);
    lowest_ = value;
  } else {
    counts_.resize(value - lowest_ + 1);
  }
}

}  // namespace pitboss
