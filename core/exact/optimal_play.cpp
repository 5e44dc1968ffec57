#include "core/exact/optimal_play.hpp"

#include <numeric>

namespace pitboss::exact {

OptimalPlay::OptimalPlay(Column& column)
    : column_(&column),
      policy_(
          [this](SetId id, const Hand& /*hand*/, Actions allowed) { return best(id, allowed); }),
      playout_(column.seat(), policy_),
      hit_or_stand_(card_sets().size()) {
  std::vector<SetId> every_set(card_sets().size());
  std::iota(every_set.begin(), every_set.end(), kNoCards);
  column.seat().prepare(every_set);
}

Worth OptimalPlay::gain(SetId id, Action action) {
  if (action != Action::split) return playout_.gain(id, action);
  const Card pair = card_sets()[id].last;
  return split_gain_by_hands(pair) + column_->all_bust_gain(pair, policy_);
}

// Ties go to the earlier of kActions.
Action OptimalPlay::best(SetId id, Actions allowed) {
  const bool plain = allowed == Actions{Action::stand, Action::hit};
  if (plain && hit_or_stand_[id]) return *hit_or_stand_[id];

  Action chosen = Action::stand;
  double most = gain(id, chosen).total();
  for (const Action action : kActions) {
    if (action == Action::stand || !allowed.has(action)) continue;
    if (action == Action::split && most_from_splitting(id) <= most) continue;
    const double gained = gain(id, action).total();
    if (gained > most) {
      most = gained;
      chosen = action;
    }
  }
  if (plain) hit_or_stand_[id] = chosen;
  return chosen;
}

Worth OptimalPlay::split_gain_by_hands(Card pair) {
  std::optional<Worth>& known = split_gains_by_hands_[column(pair)];
  if (!known) known = column_->split_gain_by_hands(pair, policy_);
  return *known;
}

double OptimalPlay::most_from_splitting(SetId id) {
  return split_gain_by_hands(card_sets()[id].last).total() + column_->at_stake(column_->seat(), id);
}

}  // namespace pitboss::exact
