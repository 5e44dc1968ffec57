#pragma once

#include <utility>

#include "search/contest.hpp"
#include "search/grid.hpp"

namespace pitboss {

// A grid that owns its space.
class GridContest final : public Contest {
 public:
  GridContest(const Experiment& experiment, Space space, const Terms& terms,
              bool will_be_saved = true)
      : space_(std::move(space)),
        terms_(terms),
        grid_(experiment, space_, terms.objective, terms.sessions, will_be_saved),
        work_(session_work(experiment) * static_cast<double>(terms.sessions) *
              static_cast<double>(space_.size())) {}
  GridContest(GridContest&&) = delete;

  std::optional<Request> ask() override { return grid_.ask(); }
  void tell(std::vector<Tally> tallies) override { grid_.tell(std::move(tallies)); }
  bool cut_short(std::vector<Tally> tallies) override {
    return grid_.cut_short(std::move(tallies));
  }
  double progress(double of_request) const override { return grid_.progress(of_request); }
  void transfer(Archive& archive) override { grid_.transfer(archive); }
  bool extensible() const override { return grid_.extensible(); }
  double most_work() const override { return work_; }

  Outcome outcome() && override {
    const std::vector<Standing> standings = std::move(grid_).ranking(terms_.confidence);
    std::vector<Placing> ranking;
    ranking.reserve(standings.size());
    for (const Standing& standing : standings) {
      ranking.push_back(Placing::behind(standings.front(), standing, terms_.objective));
    }
    return {std::move(space_), std::move(ranking)};
  }

 private:
  Space space_;
  Terms terms_;
  Grid grid_;
  double work_;
};

}  // namespace pitboss
