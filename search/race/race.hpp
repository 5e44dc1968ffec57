// Finds the best of many candidates by dropping the worse ones early. docs/search.md proves the
// guarantee.
#pragma once

#include <utility>
#include <vector>

#include "search/contest.hpp"
#include "search/lineup.hpp"
#include "search/race/budget.hpp"

namespace pitboss {

class Race final : public Contest {
 public:
  static constexpr std::size_t kUsualFinalists = 5;

  struct Options {
    // The report measures this many on fresh cards: the winner, and those that lasted longest.
    std::size_t finalists = kUsualFinalists;
    // Other evidence speaks for the first candidate, so it wins unless the race drops it.
    bool favours_first = false;
  };

  // It plays one stage however small the budget: see RaceBudget::least().
  Race(const Experiment& experiment, Space space, const Terms& terms, Options options);
  Race(const Experiment& experiment, Space space, const Terms& terms)
      : Race(experiment, std::move(space), terms, Options()) {}

  std::optional<Request> ask() override;
  void tell(std::vector<Tally> tallies) override;
  bool cut_short(std::vector<Tally> tallies) override;
  double progress(double of_request) const override;
  void transfer(Archive& archive) override;
  double most_work() const override { return budget_.most_work(); }
  std::optional<Step> step() const override;
  Outcome outcome() && override;

 private:
  enum class State : std::uint8_t { unopened, racing, reporting, over };

  void open();
  void add_to_runners(const std::vector<Tally>& tallies);
  void weigh_runners();
  void look();
  bool plan_stage(double rounds_per_session);
  void retire(std::vector<std::size_t> runners);
  void finish(Stop stop);
  void report(const std::vector<Tally>& tallies);

  bool is_sound() const;
  std::size_t leader() const;
  std::size_t finalists() const { return std::min(options_.finalists, space_.size()); }
  double affordable(double rounds_per_session) const;

  Experiment experiment_;
  Space space_;
  Terms terms_;
  Options options_;
  RaceBudget budget_;
  Lineup lineup_;

  State state_ = State::unopened;
  // Each candidate that plays as an earlier one, after that one. Sorted.
  std::vector<std::pair<std::uint64_t, std::uint64_t>> duplicates_;
  std::vector<Standing> runners_;  // in the order of the space
  std::vector<double> merits_;     // of the runners at the last look: more is better
  std::vector<Placing> retired_;   // the worst first; once the race is run, the winner last
  std::uint64_t survivors_ = 0;    // how many of the last were never dropped
  std::vector<Standing> reported_;
  SessionRange stage_;
  std::uint64_t next_runner_ = 0;  // to play this stage
  std::uint64_t rounds_ = 0;
  double played_ = 0;    // sessions, of all candidates together
  double expected_ = 0;  // the same at the end, as far as can be told
  Verdict verdict_;
  std::vector<Step> history_;
};

}  // namespace pitboss
