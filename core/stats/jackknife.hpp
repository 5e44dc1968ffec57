// The error of any figure, and of any difference on shared shoes, by leaving out one batch at a
// time.
#pragma once

#include <array>
#include <bitset>
#include <functional>
#include <optional>

#include "core/stats/estimate.hpp"

namespace pitboss {

class Jackknife {
 public:
  using Batches = std::bitset<kBatches>;

  Jackknife() = default;
  // `figure` works without the batch that it is given, if any. `played` are those with sessions.
  Jackknife(Batches played, const std::function<double(std::optional<int> left_out)>& figure);
  Jackknife(const Tally& tally, const std::function<double(const Totals&)>& figure);

  double value() const { return value_; }
  // The batches that hold any session. With fewer than three the error is NaN.
  int batches() const { return batches_; }
  double standard_error() const;

  // Requires that both come from the same sessions.
  friend Jackknife operator-(Jackknife a, const Jackknife& b);
  // The weighted mean of two measurements on different sessions, each with every batch.
  friend Jackknife blend(Jackknife a, const Jackknife& b, double weight_of_b);

  template <class Archive>
  void serialize(Archive& archive) {
    archive(value_, shifts_, batches_);
  }

 private:
  double value_ = 0;
  // How far the value moves without each batch. These are small, so floats hold them well.
  std::array<float, kBatches> shifts_{};
  int batches_ = 0;
};

}  // namespace pitboss
