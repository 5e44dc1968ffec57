#pragma once

#include <vector>

#include "search/ranking.hpp"
#include "search/search.hpp"
#include "search/space.hpp"

namespace pitboss {

// Gives every candidate the same sessions. The space must outlive it.
class Grid final : public Search {
 public:
  Grid(const Experiment& experiment, const Space& space, const Objective& objective,
       std::uint64_t sessions);

  std::optional<Request> ask() override;
  void tell(std::vector<Tally> tallies) override;
  bool cut_short(std::vector<Tally> tallies) override;
  void transfer(Archive& archive) override;
  double progress(double of_request) const override;

  // Requires that the search is over.
  std::vector<Standing> ranking(double confidence) &&;

 private:
  Experiment experiment_;
  const Space& space_;
  Objective objective_;
  std::uint64_t sessions_;
  std::vector<Chart> asked_;
  std::vector<Standing> standings_;
};

}  // namespace pitboss
