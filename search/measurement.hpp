#pragma once

#include <vector>

#include "search/search.hpp"

namespace pitboss {

// The simplest search: one job, played for so many sessions.
class Measurement final : public Search {
 public:
  // Keeps a copy of the job's candidates.
  Measurement(const Job& job, std::uint64_t sessions);
  // One strategy, in detail.
  Measurement(const Experiment& experiment, const Chart& chart, std::uint64_t sessions);

  std::optional<Request> ask() override;
  void tell(std::vector<Tally> tallies) override;
  bool cut_short(std::vector<Tally> tallies) override;
  void transfer(Archive& archive) override;
  double progress(double of_request) const override;
  bool extensible() const override { return true; }

  // An upper bound on its rounds.
  double most_work() const {
    return static_cast<double>(most_rounds(job_.rules, job_.games)) *
           static_cast<double>(sessions_);
  }
  // Of the first candidate.
  const Tally& tally() const { return tallies_.at(0); }

 private:
  Job job_;
  std::vector<Chart> candidates_;
  std::uint64_t sessions_;
  std::vector<Tally> tallies_;
};

}  // namespace pitboss
