// Chooses the bets that strategies have left open, from cards that no result is reported from.
#pragma once

#include <vector>

#include "search/lineup.hpp"

namespace pitboss {

class BetFitting final : public Search {
 public:
  BetFitting(const Experiment& experiment, std::vector<Strategy> strategies);

  std::optional<Request> ask() override;
  void tell(std::vector<Tally> tallies) override;
  bool cut_short(std::vector<Tally> /*tallies*/) override { return false; }
  double progress(double of_request) const override;
  void transfer(Archive& archive) override;

  // The most rounds that it plays for one strategy, and for all.
  static constexpr double kWorkForEach = 1e8;
  double most_work() const { return kWorkForEach * static_cast<double>(open_.size()); }
  bool done() const { return found_.size() == open_.size(); }
  // Those that are not yet fitted are as they were given.
  std::vector<Strategy> strategies() const;

 private:
  Experiment experiment_;
  std::vector<Strategy> given_;
  std::vector<std::size_t> open_;
  Lineup lineup_;
  std::vector<Bets> found_;  // for the first of open_
};

}  // namespace pitboss
