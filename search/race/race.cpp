#include "search/race/race.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <limits>

#include "search/archive.hpp"
#include "search/race/bounds.hpp"

namespace pitboss {
namespace {

// Setting up a candidate costs as much as some thousands of rounds, so no stage is shorter.
constexpr double kLeastStageRounds = 1 << 15;
constexpr std::size_t kRunnersPerRequest = 1024;

// Removes the items at these ascending places.
template <class Item>
void remove_at(std::vector<Item>& items, const std::vector<std::size_t>& places) {
  auto place = places.begin();
  std::size_t kept = 0;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (place != places.end() && *place == i) {
      ++place;
    } else {
      items[kept++] = items[i];
    }
  }
  items.resize(kept);
  if (kept < items.capacity() / 8) items.shrink_to_fit();
}

double most_rounds_per_session(const std::vector<Standing>& runners) {
  double most = 0;
  for (const Standing& runner : runners)
    most = std::max(most, runner.estimate.rounds_per_session());
  return most;
}

}  // namespace

Race::Race(const Experiment& experiment, Space space, const Terms& terms, Options options)
    : experiment_(experiment),
      space_(std::move(space)),
      terms_(terms),
      options_(options),
      budget_(experiment, terms, space_.size(), finalists()) {}

std::optional<Request> Race::ask() {
  if (state_ == State::unopened) open();
  std::vector<Strategy> strategies;
  if (state_ == State::racing) {
    const std::size_t end =
        std::min<std::size_t>(next_runner_ + kRunnersPerRequest, runners_.size());
    for (std::size_t i = next_runner_; i < end; ++i) {
      strategies.push_back(space_[runners_[i].candidate]);
    }
    return lineup_.request(experiment_, strategies, Purpose::select, stage_);
  }
  if (state_ == State::over) return std::nullopt;
  for (std::size_t place = 0; place < std::min(finalists(), retired_.size()); ++place) {
    strategies.push_back(space_[retired_.rbegin()[place].candidate]);
  }
  return lineup_.request(experiment_, strategies, Purpose::report, {0, budget_.report_sessions()});
}

void Race::open() {
  const std::vector<std::size_t> first = first_alike(experiment_.rules, space_);
  runners_.reserve(first.size());
  for (std::size_t candidate = 0; candidate < first.size(); ++candidate) {
    if (first[candidate] == candidate) {
      runners_.emplace_back().candidate = candidate;
    } else {
      duplicates_.emplace_back(first[candidate], candidate);
    }
  }
  std::ranges::sort(duplicates_);
  state_ = State::racing;
  if (!plan_stage(session_work(experiment_))) stage_.end = kBatches;
  expected_ = most_work() / session_work(experiment_) - budget_.in_report();
}

void Race::tell(std::vector<Tally> tallies) {
  rounds_ += rounds_in(tallies);
  if (state_ == State::reporting) return report(tallies);
  add_to_runners(tallies);
  if (next_runner_ == runners_.size()) look();
}

void Race::add_to_runners(const std::vector<Tally>& tallies) {
  tbb::parallel_for(std::size_t{0}, tallies.size(), [&](std::size_t i) {
    Standing& runner = runners_[next_runner_ + i];
    runner = pooled(runner, summarise(runner.candidate, tallies[i], experiment_.stakes(),
                                      terms_.objective, space_[runner.candidate]));
  });
  next_runner_ += tallies.size();
  played_ += static_cast<double>(tallies.size()) * static_cast<double>(stage_.size());
}

void Race::weigh_runners() {
  merits_.resize(runners_.size());
  std::ranges::transform(runners_, merits_.begin(), [&](const Standing& runner) {
    return terms_.objective.sign() * runner.objective.value();
  });
  mark_pareto_front(runners_);
}

// After each stage: drops the beaten, and then ends the race or plans another.
void Race::look() {
  const Objective& objective = terms_.objective;
  const int number = static_cast<int>(history_.size()) + 1;
  const std::size_t entered = runners_.size();
  weigh_runners();
  const Estimate typical = runners_[leader()].estimate;
  const Bounds bounds(experiment_, terms_, typical, space_.size() - duplicates_.size(), number);
  retire(bounds.beaten(runners_, merits_));

  const Standing& pick = runners_[leader()];
  history_.push_back({Phase::race, number, entered, rounds_, objective.of(pick.estimate)});
  verdict_.tolerance =
      terms_.tolerance.value_or(objective.usual_tolerance(experiment_.bet, typical));
  const auto [shortfall, growth] = bounds.prospect(runners_, pick, verdict_.tolerance);
  verdict_.shortfall = shortfall;
  if (shortfall <= verdict_.tolerance) return finish(Stop::tolerance);

  const double rounds_per_session = most_rounds_per_session(runners_);
  expected_ =
      played_ + std::min(growth * static_cast<double>(stage_.end), affordable(rounds_per_session));
  if (!plan_stage(rounds_per_session)) finish(Stop::budget);
}

// Each stage adds half again. False if the budget leaves too little to be worth a look.
bool Race::plan_stage(double rounds_per_session) {
  const std::uint64_t done = stage_.end;
  const std::uint64_t wanted = std::max(done / 2, sessions_for(experiment_, kLeastStageRounds));
  const std::uint64_t room = kMaxGamesInAll / experiment_.games - done;
  const double each =
      std::min(affordable(rounds_per_session) / static_cast<double>(runners_.size()),
               static_cast<double>(room));
  const auto sessions = static_cast<std::uint64_t>(std::min(static_cast<double>(wanted), each));
  stage_ = {done, done + sessions / kBatches * kBatches};
  next_runner_ = 0;
  return stage_.size() > done / 16;
}

double Race::affordable(double rounds_per_session) const {
  return budget_.affordable(played_, rounds_, rounds_per_session);
}

std::size_t Race::leader() const {
  if (options_.favours_first && runners_.front().candidate == 0) return 0;
  return std::ranges::max_element(merits_) - merits_.begin();
}

// Requires ascending places.
void Race::retire(std::vector<std::size_t> runners) {
  const std::vector<std::size_t> places = runners;
  std::sort(runners.rbegin(), runners.rend(), best_first(merits_));
  retired_.reserve(space_.size());
  for (const std::size_t runner : runners) {
    retired_.push_back(Placing::of(runners_[runner], terms_.objective));
  }
  remove_at(runners_, places);
  remove_at(merits_, places);
}

void Race::finish(Stop stop) {
  verdict_.stop = stop;
  merits_[leader()] = std::numeric_limits<double>::infinity();
  survivors_ = runners_.size();
  retire(all_places(runners_.size()));
  expected_ = played_;
  state_ = State::reporting;
}

void Race::report(const std::vector<Tally>& tallies) {
  for (std::size_t place = 0; place < tallies.size(); ++place) {
    const std::size_t candidate = retired_.rbegin()[place].candidate;
    reported_.push_back(summarise(candidate, tallies[place], experiment_.stakes(), terms_.objective,
                                  space_[candidate]));
  }
  history_.push_back(
      {Phase::report, 1, reported_.size(), rounds_, reported_.front().objective.value()});
  state_ = State::over;
}

bool Race::cut_short(std::vector<Tally> tallies) {
  const bool played = rounds_in(tallies) > 0;
  if (state_ == State::reporting && played) {
    tell(std::move(tallies));
  } else if (state_ == State::racing && history_.empty()) {
    // Only those that have played the same sessions can be ranked.
    if (next_runner_ == 0 && played) add_to_runners(tallies);
    runners_.resize(next_runner_);
    weigh_runners();
  }
  if (state_ == State::racing && !runners_.empty()) finish(Stop::interrupted);
  state_ = State::over;
  return !retired_.empty();
}

double Race::progress(double of_request) const {
  if (state_ == State::over) return 1;
  const double report = budget_.in_report();
  if (state_ != State::racing) return (played_ + of_request * report) / (played_ + report);
  const auto sessions = static_cast<double>(stage_.size());
  const std::size_t waiting = runners_.size() - next_runner_;
  const double asked = sessions * static_cast<double>(std::min(waiting, kRunnersPerRequest));
  const double in_all = std::max(expected_, played_ + sessions * static_cast<double>(waiting));
  return (played_ + of_request * asked) / (in_all + report);
}

std::optional<Step> Race::step() const {
  Step step = history_.empty() ? Step() : history_.back();
  if (state_ == State::reporting) {
    return Step{Phase::report, 1, std::min(finalists(), retired_.size()), rounds_, step.best};
  }
  ++step.number;
  step.candidates = runners_.size();
  return step;
}

void Race::transfer(Archive& archive) {
  archive(state_, duplicates_, runners_, merits_, retired_, survivors_, reported_, stage_.begin,
          stage_.end, next_runner_, rounds_, played_, expected_, verdict_, history_);
  if (archive.restoring()) require_sound(is_sound());
}

bool Race::is_sound() const {
  const auto listed = [&](std::uint64_t candidate) { return candidate < space_.size(); };
  const auto measured = [&](const Standing& standing) {
    const int batches = standing.objective.batches();
    return listed(standing.candidate) && batches >= 0 && batches <= kBatches &&
           !std::isnan(standing.estimate.mean);
  };
  const std::size_t entered = duplicates_.size() + runners_.size() + retired_.size();
  if (state_ == State::unopened)
    return entered == 0 && merits_.empty() && reported_.empty() && stage_.end == 0;
  const bool fits_state = state_ == State::racing
                              ? next_runner_ < runners_.size() && stage_.begin < stage_.end &&
                                    merits_.size() == (history_.empty() ? 0 : runners_.size())
                              : state_ <= State::over && !retired_.empty();
  return fits_state && entered == space_.size() &&
         stage_.end <= kMaxGamesInAll / experiment_.games && played_ >= 0 &&
         reported_.size() <= (state_ == State::over ? retired_.size() : 0) &&
         std::ranges::all_of(duplicates_, listed, [](const auto& pair) { return pair.second; }) &&
         std::ranges::all_of(retired_, listed, &Placing::candidate) &&
         std::ranges::all_of(runners_, measured) && std::ranges::all_of(reported_, measured);
}

Outcome Race::outcome() && {
  mark_pareto_front(reported_);
  std::vector<Placing> ranking;
  ranking.reserve(retired_.size() + duplicates_.size());
  for (std::size_t place = 0; place < retired_.size(); ++place) {
    Placing placing = retired_.rbegin()[place];
    if (place < reported_.size()) {
      placing = Placing::behind(reported_.front(), reported_[place], terms_.objective);
      placing.fresh = true;
    }
    placing.ties_best = place < survivors_;
    ranking.push_back(placing);
    placing.duplicate = true;
    const std::uint64_t first = placing.candidate;
    for (auto pair = std::ranges::lower_bound(duplicates_, std::pair(first, first));
         pair != duplicates_.end() && pair->first == first; ++pair) {
      placing.candidate = pair->second;
      ranking.push_back(placing);
    }
  }
  return {std::move(space_), std::move(ranking), verdict_, std::move(history_)};
}

}  // namespace pitboss
