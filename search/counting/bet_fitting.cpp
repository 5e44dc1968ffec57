#include "search/counting/bet_fitting.hpp"

#include <algorithm>
#include <utility>

#include "search/archive.hpp"
#include "search/contest.hpp"

namespace pitboss {

BetFitting::BetFitting(const Experiment& experiment, std::vector<Strategy> strategies)
    : experiment_(experiment), given_(std::move(strategies)) {
  // Only the table by count matters, so sessions may be of any handy length.
  experiment_.games = 16;
  for (std::size_t i = 0; i < given_.size(); ++i) {
    if (given_[i].open_bets) open_.push_back(i);
  }
}

// Near its best a ramp's DI is flat, so a rough measure of each count loses almost nothing.
std::optional<Request> BetFitting::ask() {
  if (done()) return std::nullopt;
  return lineup_.request(experiment_, {given_[open_[found_.size()]]}, Purpose::search,
                         {0, sessions_for(experiment_, kWorkForEach)});
}

void BetFitting::tell(std::vector<Tally> tallies) {
  const CountSample sample(tallies.front().by_count, PointScale(experiment_.rules));
  found_.push_back(best_bets(sample.profile(), *given_[open_[found_.size()]].open_bets));
}

double BetFitting::progress(double of_request) const {
  if (done()) return 1;
  return (static_cast<double>(found_.size()) + of_request) / static_cast<double>(open_.size());
}

void BetFitting::transfer(Archive& archive) {
  archive(found_);
  require_sound(found_.size() <= open_.size());
  for (const Bets& bets : found_) {
    require_sound(std::ranges::min(bets) >= 0 && std::ranges::max(bets) <= kMaxUnits);
  }
}

std::vector<Strategy> BetFitting::strategies() const {
  std::vector<Strategy> all = given_;
  for (std::size_t i = 0; i < found_.size(); ++i) {
    Strategy& strategy = all.at(open_.at(i));
    auto counter = std::make_shared<Counter>(*strategy.counter);
    counter->bets = found_[i];
    strategy.counter = std::move(counter);
    strategy.open_bets.reset();
  }
  return all;
}

}  // namespace pitboss
