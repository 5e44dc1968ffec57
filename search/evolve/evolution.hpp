// Searches a space too large to list. Each generation plays the same fresh sessions; the guide then
// studies its leader's decisions; and the best breed the next. The last one's finalists race.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "search/contest.hpp"
#include "search/counting/after_fitting.hpp"
#include "search/evolve/guide.hpp"
#include "search/race/race.hpp"

namespace pitboss {

class Evolution final : public Contest {
 public:
  static constexpr int kUsualGenerations = 32;
  static constexpr int kMostGenerations = 100'000;
  static constexpr int kLeastPopulation = 8;
  static constexpr int kMostPopulation = 1024;

  struct Options {
    // By default as many as a budget pays for, or with no budget the usual number.
    std::optional<int> generations{};
    int population = kLeastPopulation;
  };

  // Those of the `given` strategies that are of the species found the first generation, with random
  // ones. They all join the final race, unless the species' ranges leave them out.
  Evolution(const Experiment& experiment, Species species, const Space& given, const Terms& terms,
            const Options& options);

  int generations() const { return static_cast<int>(work_before_.size()) - 1; }
  // It plays one generation and one stage of the race however small the budget.
  double least_budget() const;

  std::optional<Request> ask() override;
  void tell(std::vector<Tally> tallies) override;
  bool cut_short(std::vector<Tally> tallies) override;
  double progress(double of_request) const override;
  void transfer(Archive& archive) override;
  double most_work() const override;
  std::optional<Step> step() const override;
  Outcome outcome() && override;

 private:
  enum class State : std::uint8_t { playing, studying, racing };

  int played() const { return static_cast<int>(history_.size()); }  // generations
  std::uint64_t sessions_of(int generation) const;
  double work_of(int generation) const;
  Taste taste() const;
  bool is_sound(std::size_t population) const;

  void select(const std::vector<Tally>& tallies);
  void breed();
  Genome child(Dice& dice) const;
  std::vector<Strategy> express(const std::vector<Genome>& genomes) const;
  void begin_race();

  Experiment experiment_;
  Species species_;
  Terms terms_;
  std::vector<Strategy> guests_;
  std::vector<double> work_before_;  // each generation, and then the race
  Lineup lineup_;

  State state_ = State::playing;
  std::unique_ptr<Guide> guide_;
  // The guide's favourite, if it has one, is the first.
  std::vector<Genome> population_;
  // The last generation that was played, and its figures: the leader first, then the best first.
  std::vector<Genome> parents_;
  std::vector<Placing> placings_;
  std::uint64_t next_session_ = 0;
  std::uint64_t rounds_ = 0;  // before the race
  std::vector<Step> history_;
  std::optional<FittedContest<Race>> race_;
};

}  // namespace pitboss
