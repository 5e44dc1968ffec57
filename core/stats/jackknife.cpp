#include "core/stats/jackknife.hpp"

#include <cmath>
#include <limits>
#include <numeric>

namespace pitboss {

Jackknife::Jackknife(Batches played, const std::function<double(std::optional<int>)>& figure)
    : value_(figure(std::nullopt)) {
  const bool alone = played.count() == 1;
  for (int batch = 0; batch < kBatches; ++batch) {
    if (played[batch]) shifts_[batches_++] = alone ? 0 : static_cast<float>(figure(batch) - value_);
  }
}

Jackknife::Jackknife(const Tally& tally, const std::function<double(const Totals&)>& figure) {
  const Totals all = totals(tally);
  Batches played;
  for (int batch = 0; batch < kBatches; ++batch) {
    played[batch] = tally.batches.sums[Tally::Batches::sessions][batch] > 0;
  }
  *this = Jackknife(played, [&](std::optional<int> left_out) {
    return figure(left_out ? without_batch(all, tally, *left_out) : all);
  });
}

double Jackknife::standard_error() const {
  if (batches_ < 3) return std::numeric_limits<double>::quiet_NaN();
  const double mean = std::accumulate(shifts_.begin(), shifts_.end(), 0.0) / batches_;
  double squares = 0;
  for (int batch = 0; batch < batches_; ++batch) {
    squares += (shifts_[batch] - mean) * (shifts_[batch] - mean);
  }
  return std::sqrt(squares * (batches_ - 1) / batches_);
}

Jackknife blend(Jackknife a, const Jackknife& b, double weight_of_b) {
  a.value_ += weight_of_b * (b.value_ - a.value_);
  for (int batch = 0; batch < kBatches; ++batch) {
    a.shifts_[batch] += static_cast<float>(weight_of_b * (b.shifts_[batch] - a.shifts_[batch]));
  }
  return a;
}

Jackknife operator-(Jackknife a, const Jackknife& b) {
  a.value_ -= b.value_;
  for (int batch = 0; batch < a.batches_; ++batch) a.shifts_[batch] -= b.shifts_[batch];
  return a;
}

}  // namespace pitboss
