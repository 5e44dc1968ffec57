#pragma once

#include <memory>
#include <vector>

#include "search/contest.hpp"

namespace pitboss {

// Several contests, one after another, as one search.
class Series final : public Search {
 public:
  explicit Series(std::vector<std::unique_ptr<Contest>> contests);

  std::optional<Request> ask() override;
  void tell(std::vector<Tally> tallies) override;
  bool cut_short(std::vector<Tally> tallies) override;
  double progress(double of_request) const override;
  void transfer(Archive& archive) override;
  bool extensible() const override;

  // The contest that made the last request, from 0, and its step.
  std::size_t current() const { return current_; }
  std::optional<Step> step() const { return contests_[current_]->step(); }
  // Those of the first contests only, if the search was cut short.
  std::vector<Outcome> outcomes() &&;

 private:
  std::vector<std::unique_ptr<Contest>> contests_;
  std::vector<double> work_before_;  // of each contest, and then of all
  std::size_t current_ = 0;
};

}  // namespace pitboss
