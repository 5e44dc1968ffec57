#pragma once

#include <string>
#include <vector>

#include "search/lineup.hpp"
#include "search/ranking.hpp"
#include "search/search.hpp"
#include "search/space.hpp"

namespace pitboss {

// Gives every candidate the same sessions. Candidates too many for one request take turns, in
// passes of growing length, so that a grid that is cut short has measured them all. The space must
// outlive it.
class Grid final : public Search {
 public:
  // One that will never be saved or extended keeps less of its finished candidates.
  Grid(const Experiment& experiment, const Space& space, const Objective& objective,
       std::uint64_t sessions, bool will_be_saved = true);

  std::optional<Request> ask() override;
  void tell(std::vector<Tally> tallies) override;
  bool cut_short(std::vector<Tally> tallies) override;
  void transfer(Archive& archive) override;
  double progress(double of_request) const override;
  bool extensible() const override { return true; }

  // Requires that the search is over. If it was cut short, some candidates may have played a pass
  // more than others, and those that the first pass did not reach are left out.
  std::vector<Standing> ranking(double confidence) &&;

 private:
  // The candidates of one request.
  struct Block {
    std::uint64_t played = 0;           // sessions
    std::string tallies;                // packed
    std::vector<Standing> standings{};  // in their place, once nothing more will be added

    template <class Cereal>
    void serialize(Cereal& archive) {
      archive(played, tallies);
    }
  };

  std::vector<Standing> summarise_block(std::size_t block, const std::vector<Tally>& tallies) const;
  std::size_t size_of(std::size_t block) const;
  std::size_t furthest_behind() const;
  std::uint64_t most_played() const;
  std::uint64_t end_of_pass(std::uint64_t played) const;

  Experiment experiment_;
  const Space& space_;
  Objective objective_;
  std::uint64_t sessions_;
  bool will_be_saved_;
  Lineup lineup_;
  std::vector<Block> blocks_;
};

}  // namespace pitboss
