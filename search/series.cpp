#include "search/series.hpp"

#include <algorithm>
#include <utility>

namespace pitboss {

Series::Series(std::vector<std::unique_ptr<Contest>> contests)
    : contests_(std::move(contests)), work_before_{0} {
  for (const auto& contest : contests_) {
    work_before_.push_back(work_before_.back() + contest->most_work());
  }
}

// A finished grid asks again if it is restored with more sessions, so none is ever passed over.
std::optional<Request> Series::ask() {
  for (std::size_t number = 0; number < contests_.size(); ++number) {
    current_ = number;
    if (std::optional<Request> request = contests_[number]->ask()) return request;
  }
  return std::nullopt;
}

void Series::tell(std::vector<Tally> tallies) { contests_[current_]->tell(std::move(tallies)); }

bool Series::cut_short(std::vector<Tally> tallies) {
  std::size_t known = current_;
  while (known < contests_.size() && contests_[known]->cut_short(std::exchange(tallies, {}))) {
    ++known;
  }
  contests_.resize(known);
  current_ = 0;
  return known > 0;
}

double Series::progress(double of_request) const {
  const double before = work_before_[current_];
  const double work = work_before_[current_ + 1] - before;
  return (before + work * contests_[current_]->progress(of_request)) / work_before_.back();
}

void Series::transfer(Archive& archive) {
  for (const auto& contest : contests_) contest->transfer(archive);
}

bool Series::extensible() const {
  return std::ranges::all_of(contests_, [](const auto& contest) { return contest->extensible(); });
}

std::vector<Outcome> Series::outcomes() && {
  std::vector<Outcome> outcomes;
  for (auto& contest : contests_) {
    outcomes.push_back(std::move(*contest).outcome());
    contest.reset();
  }
  return outcomes;
}

}  // namespace pitboss
