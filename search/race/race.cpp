#include "search/race/race.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "search/archive.hpp"

namespace pitboss {
namespace {

// Setting up a candidate costs as much as some thousands of rounds, so no stage is shorter.
constexpr double kLeastStageRounds = 1 << 15;
constexpr std::size_t kRunnersPerRequest = 1024;
// Of a budget in rounds.
constexpr double kReportsShare = 0.2;

// Any rival may drop a runner. The best few lead by most, and neighbours in the space play most
// like it, so that their differences are the sharpest.
constexpr std::size_t kLeadingRivals = 16;
constexpr std::size_t kNeighbours = 16;

// Bounds how far one candidate truly is ahead of another, at one look.
class Bounds {
 public:
  // `chance` is that of one bound failing.
  Bounds(const Experiment& experiment, const Objective& objective, const Estimate& typical,
         double chance)
      : sign_(objective.sign()),
        errors_(critical_t(chance, kBatches)),
        unseen_(-std::log(chance) / static_cast<double>(typical.sessions) *
                objective.swing(experiment.bet, typical)) {}

  double lead(const Standing& a, const Standing& b) const {
    return sign_ * (a.objective.value() - b.objective.value());
  }
  double reach(const Standing& a, const Standing& b) const {
    return errors_ * (a.objective - b.objective).standard_error() + unseen_;
  }
  bool beats(const Standing& a, const Standing& b) const {
    return lead(a, b) > unseen_ && lead(a, b) > reach(a, b);
  }

 private:
  double sign_;
  double errors_;
  // Two candidates may differ in a hand so rare that the sample holds few or none, and then their
  // standard error is too small. This is the most that such a hand is worth.
  double unseen_;
};

std::vector<std::size_t> indices(std::size_t count) {
  std::vector<std::size_t> all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

auto best_first(const std::vector<double>& merits) {
  return [&merits](std::size_t a, std::size_t b) {
    return std::pair(-merits[a], a) < std::pair(-merits[b], b);
  };
}

// In ascending order.
std::vector<std::size_t> beaten_runners(const std::vector<Standing>& runners,
                                        const std::vector<double>& merits, const Bounds& bounds) {
  std::vector<std::size_t> leaders(std::min(kLeadingRivals, runners.size()));
  std::vector<std::size_t> all = indices(runners.size());
  std::partial_sort_copy(all.begin(), all.end(), leaders.begin(), leaders.end(),
                         best_first(merits));

  std::vector<std::uint8_t> beaten(runners.size());
  tbb::parallel_for(std::size_t{0}, runners.size(), [&](std::size_t runner) {
    const auto beats = [&](std::size_t rival) {
      return bounds.beats(runners[rival], runners[runner]);
    };
    const std::size_t first = runner - std::min(runner, kNeighbours);
    const std::size_t last = std::min(runner + kNeighbours + 1, runners.size());
    beaten[runner] = std::ranges::any_of(leaders, beats) ||
                     std::any_of(all.begin() + first, all.begin() + last, beats);
  });
  std::erase_if(all, [&](std::size_t runner) { return beaten[runner] == 0; });
  return all;
}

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

// In a session, for a forecast.
double usual_rounds(const Experiment& experiment) {
  constexpr double kCardsInARound = 5.4;
  const SessionLayout layout = session_layout(experiment.rules, experiment.games);
  return layout.passes * std::max(layout.start_limit / kCardsInARound, 1.0);
}

std::uint64_t report_sessions(const Experiment& experiment, const Terms& terms,
                              std::size_t finalists) {
  if (!terms.budget) return terms.sessions;
  const double share = kReportsShare * static_cast<double>(*terms.budget) /
                       static_cast<double>(finalists) / session_work(experiment);
  return std::clamp<std::uint64_t>(static_cast<std::uint64_t>(share), 1, terms.sessions);
}

}  // namespace

Race::Race(const Experiment& experiment, Space space, const Terms& terms, Options options)
    : experiment_(experiment),
      space_(std::move(space)),
      terms_(terms),
      options_(options),
      report_sessions_(report_sessions(experiment, terms, finalists())) {}

double Race::least_budget(const Experiment& experiment, std::size_t candidates) {
  return std::ceil(static_cast<double>(candidates * kBatches) * session_work(experiment) /
                   (1 - kReportsShare));
}

double Race::most_work(const Experiment& experiment, const Terms& terms, std::size_t candidates,
                       std::size_t finalists) {
  if (terms.budget) {
    return static_cast<double>(*terms.budget) * session_work(experiment) / usual_rounds(experiment);
  }
  const auto sessions = static_cast<double>(terms.sessions);
  return session_work(experiment) *
         (static_cast<double>(candidates) * std::max<double>(sessions, kBatches) +
          static_cast<double>(finalists) * sessions);
}

double Race::most_work() const {
  return most_work(experiment_, terms_, space_.size(), finalists());
}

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
  return lineup_.request(experiment_, strategies, Purpose::report, {0, report_sessions_});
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
  expected_ = most_work() / session_work(experiment_) - in_report();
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

// Every bound that matters is between the true best and one other candidate at one look. They
// share the chance of failure: equally among candidates, and as 1/2, 1/6, 1/12... among looks.
void Race::look() {
  const Objective& objective = terms_.objective;
  merits_.resize(runners_.size());
  std::ranges::transform(runners_, merits_.begin(), [&](const Standing& runner) {
    return objective.sign() * runner.objective.value();
  });
  const Estimate typical = runners_[leader()].estimate;
  const int looks = static_cast<int>(history_.size()) + 1;
  const auto rivals = static_cast<double>(space_.size() - duplicates_.size() - 1);
  const Bounds bounds(experiment_, objective, typical,
                      (1 - terms_.confidence) / std::max(rivals, 1.0) / (looks * (looks + 1)));
  const std::size_t entered = runners_.size();
  mark_pareto_front(runners_);
  retire(beaten_runners(runners_, merits_, bounds));

  const Standing& pick = runners_[leader()];
  history_.push_back({Phase::race, looks, entered, rounds_, objective.of(pick.estimate)});
  verdict_.tolerance =
      terms_.tolerance.value_or(objective.usual_tolerance(experiment_.bet, typical));
  verdict_.shortfall = 0;
  double most_rounds = 0;
  double growth = 0;  // of the sessions that the runners are likely to need, summed
  double most_growth = 0;
  for (const Standing& runner : runners_) {
    most_rounds = std::max(most_rounds, runner.estimate.rounds_per_session());
    if (&runner == &pick) continue;
    const double reach = bounds.reach(runner, pick);
    const double lead = bounds.lead(runner, pick);
    verdict_.shortfall = std::max(verdict_.shortfall, lead + reach);
    const double too_wide = reach / (std::abs(lead) + verdict_.tolerance);
    const double more = std::max(too_wide * too_wide - 1, 0.5);
    growth += more;
    most_growth = std::max(most_growth, more);
  }
  expected_ = played_ + std::min((growth + most_growth) * static_cast<double>(stage_.end),
                                 affordable(most_rounds));
  if (verdict_.shortfall <= verdict_.tolerance) return finish(Stop::tolerance);
  if (!plan_stage(most_rounds)) finish(Stop::budget);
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

double Race::in_report() const {
  return static_cast<double>(finalists()) * static_cast<double>(report_sessions_);
}

double Race::affordable(double rounds_per_session) const {
  const double most = session_work(experiment_);
  if (!terms_.budget) {
    const double grids = static_cast<double>(space_.size()) * static_cast<double>(terms_.sessions);
    return std::max(grids - played_, 0.0);
  }
  // Later sessions may hold a few more rounds than those so far.
  constexpr double kHeadroom = 1.02;
  const double left =
      static_cast<double>(*terms_.budget) - static_cast<double>(rounds_) - in_report() * most;
  return std::max(left / std::min(kHeadroom * rounds_per_session, most), 0.0);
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
  retire(indices(runners_.size()));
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
    mark_pareto_front(runners_);
    for (const Standing& runner : runners_) {
      merits_.push_back(terms_.objective.sign() * runner.objective.value());
    }
  }
  if (state_ == State::racing && !runners_.empty()) finish(Stop::interrupted);
  state_ = State::over;
  return !retired_.empty();
}

double Race::progress(double of_request) const {
  if (state_ == State::over) return 1;
  const double report = in_report();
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
