// Finds a count's playing indices. docs/counting.md gives the method.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <vector>

#include "search/counting/index_reading.hpp"

namespace pitboss {

std::vector<ListedIndex> listed(const std::vector<FoundIndex>& found);

// Forces each hand on shoes of every depth and plays each action. A first stage rules out most
// hands, a second measures the rest, and a third measures the most valuable again.
class IndexSearch final : public Search {
 public:
  // The experiment's counter gives the system, and the bets by which indices are valued. Each
  // action of the last stage plays `sessions`.
  IndexSearch(const Experiment& experiment, const Chart& chart, std::uint64_t sessions);
  IndexSearch(const IndexSearch&) = delete;
  IndexSearch& operator=(const IndexSearch&) = delete;

  // Enough to place the valuable indices within a fraction of a count.
  static std::uint64_t usual_sessions(const Experiment& experiment);

  std::optional<Request> ask() override;
  void tell(std::vector<Tally> tallies) override;
  bool cut_short(std::vector<Tally> tallies) override;
  double progress(double of_request) const override;
  void transfer(Archive& archive) override;

  static constexpr int kStages = 3;
  int stage() const { return stage_; }  // from 0
  // Those that can change a play, the most valuable first.
  std::vector<FoundIndex> found() const;

 private:
  struct Deal {
    ForcedOpening opening;
    double weight;
  };

  std::vector<Deal> deals_of(const Question& question) const;
  // For each candidate.
  std::uint64_t sessions_in(int stage, bool insurance) const;
  double most_candidates(const Question& question) const;
  std::array<double, kStages> usual_work() const;
  Counter counter_for(const Question& question) const;
  void add_jobs(const Question& question, Request& request);
  void begin_next_stage();

  Experiment experiment_;
  Chart chart_;
  std::uint64_t sessions_;
  IndexReader reader_;
  std::vector<Question> questions_;
  std::array<double, kStages> usual_work_{};  // in sessions, of all candidates together
  int stage_ = 0;
  std::vector<std::size_t> agenda_;  // the questions of this stage
  std::size_t answered_ = 0;
  std::size_t asked_ = 0;
  std::deque<std::vector<Chart>> asked_charts_;
};

}  // namespace pitboss
