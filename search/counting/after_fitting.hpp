// A search that waits for its bets to be chosen.
#pragma once

#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "search/archive.hpp"
#include "search/contest.hpp"
#include "search/counting/bet_fitting.hpp"

namespace pitboss {

// With no open bets it is just the inner search, in checkpoints too.
template <class Inner, class Base = Search>
class AfterFitting : public Base {
 public:
  using Make = std::function<std::unique_ptr<Inner>(const std::vector<Strategy>&)>;

  // Until the bets are chosen, a search made from the open strategies stands in for the real one.
  // It plays nothing, but tells how much work is to come. So `make` must have no side effects.
  AfterFitting(const Experiment& experiment, std::vector<Strategy> strategies, Make make)
      : fitting_(experiment, std::move(strategies)),
        make_(std::move(make)),
        inner_(make_(fitting_.strategies())) {}

  std::optional<Request> ask() override { return fitting_.done() ? inner_->ask() : fitting_.ask(); }

  void tell(std::vector<Tally> tallies) override {
    if (fitting_.done()) return inner_->tell(std::move(tallies));
    fitting_.tell(std::move(tallies));
    if (fitting_.done()) inner_ = make_(fitting_.strategies());
  }

  bool cut_short(std::vector<Tally> tallies) override {
    return fitting_.done() && inner_->cut_short(std::move(tallies));
  }

  double progress(double of_request) const override {
    const double share = fitting_.most_work() / (fitting_.most_work() + inner_->most_work());
    return fitting_.done() ? share + (1 - share) * inner_->progress(of_request)
                           : share * fitting_.progress(of_request);
  }

  void transfer(Archive& archive) override {
    if (fitting_.most_work() > 0) {
      fitting_.transfer(archive);
      if (archive.restoring()) inner_ = make_(fitting_.strategies());
    }
    inner_->transfer(archive);
  }

  bool extensible() const override { return inner_->extensible(); }

  const BetFitting& fitting() const { return fitting_; }
  Inner& inner() const { return *inner_; }

 private:
  BetFitting fitting_;
  Make make_;
  std::unique_ptr<Inner> inner_;
};

template <class Inner>
class FittedContest final : public AfterFitting<Inner, Contest> {
 public:
  using AfterFitting<Inner, Contest>::AfterFitting;

  double most_work() const override {
    return this->fitting().most_work() + this->inner().most_work();
  }
  std::optional<Step> step() const override { return this->inner().step(); }
  Outcome outcome() && override { return std::move(this->inner()).outcome(); }
};

}  // namespace pitboss
