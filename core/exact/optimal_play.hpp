// The best play by exact cards. After a split, a hand plays as the same cards would without one.
#pragma once

#include "core/exact/column.hpp"

namespace pitboss::exact {

class OptimalPlay {
 public:
  // The column must outlive the play.
  explicit OptimalPlay(Column& column);
  OptimalPlay(const OptimalPlay&) = delete;
  OptimalPlay& operator=(const OptimalPlay&) = delete;

  const Policy& policy() const { return policy_; }
  // From taking an allowed action with a hand that was not split, and playing best afterwards.
  Worth gain(SetId id, Action action);

 private:
  Action best(SetId id, Actions allowed);
  Worth split_gain_by_hands(Card pair);
  // A bound that spares working out all_bust_gain() for most pairs.
  double most_from_splitting(SetId id);

  Column* column_;
  Policy policy_;
  Playout playout_;
  // Split hands ask about the same cards again and again.
  std::vector<std::optional<Action>> hit_or_stand_;
  std::array<std::optional<Worth>, kRanks> split_gains_by_hands_;
};

}  // namespace pitboss::exact
