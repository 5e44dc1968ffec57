#pragma once

#include <utility>

#include "search/archive.hpp"
#include "search/search.hpp"

namespace pitboss {

// The simplest search: one strategy, measured in detail.
class Measurement final : public Search {
 public:
  Measurement(const Experiment& experiment, const Chart& chart, std::uint64_t sessions)
      : experiment_(experiment), chart_(chart), sessions_(sessions) {}

  std::optional<Request> ask() override {
    if (!tallies_.empty()) return std::nullopt;
    Request request{{experiment_.job({&chart_, 1})}, {0, sessions_}};
    request.jobs.front().details = true;
    return request;
  }
  void tell(std::vector<Tally> tallies) override { tallies_ = std::move(tallies); }
  bool cut_short(std::vector<Tally> tallies) override {
    tell(std::move(tallies));
    return rounds_in(tallies_) > 0;
  }
  void transfer(Archive& archive) override { archive(tallies_); }
  double progress(double of_request) const override { return of_request; }

  const Tally& tally() const { return tallies_.at(0); }

 private:
  Experiment experiment_;
  Chart chart_;
  std::uint64_t sessions_;
  std::vector<Tally> tallies_;
};

}  // namespace pitboss
