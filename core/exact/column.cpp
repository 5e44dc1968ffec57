#include "core/exact/column.hpp"

#include <algorithm>

namespace pitboss::exact {

const DealOdds& Table::odds(Card pair, SecondCard second) {
  SplitOdds& known = split_[column(pair)][static_cast<int>(second)];
  std::call_once(known.made,
                 [&] { known.odds = std::make_unique<DealOdds>(shoe(), rules_, pair, second); });
  return *known.odds;
}

Column::Column(Table& table, std::span<const Card> upcards)
    : table_(&table),
      dealer_(table.rules(), upcards),
      unsplit_(table.rules(), dealer_, table.odds()) {}

Seat& Column::seat(Card pair, SecondCard second) {
  std::optional<Seat>& known = split_[column(pair)][static_cast<int>(second)];
  if (!known) known.emplace(rules(), dealer_, table_->odds(pair, second), second);
  return *known;
}

double Column::worth(const Policy& policy) {
  unsplit_.prepare(unsplit_.visits(policy));
  Playout playout(unsplit_, policy);
  double sum = 0;
  for (const auto& [id, orders] : unsplit_.openings()) {
    const Card first = unsplit_.hand(id).first;
    const Worth gain = unsplit_.choice(policy, id) == Action::split
                           ? split_gain_by_hands(first, policy) + all_bust_gain(first, policy)
                           : playout.gain(id);
    sum += orders * (unsplit_.bust_worth(id) + gain).total();
  }
  return sum;
}

Worth Column::split_gain_by_hands(Card pair, const Policy& policy) {
  Worth sum;
  for (const SecondCard second : kSecondCards) {
    Seat& hand = seat(pair, second);
    hand.prepare(hand.visits(policy));
    Playout playout(hand, policy);
    for (const auto& opening : hand.openings()) {
      sum += hand.bust_worth(opening.first) + playout.gain(opening.first);
    }
  }
  const SetId dealt = set_of(pair, pair);
  Worth gain = sum - unsplit_.bust_worth(dealt);
  if (rules().has_hole_card()) {
    // A natural ends the round before the split, just as if the pair had stood.
    gain.natural = unsplit_.gain(dealt, Action::stand).natural;
  } else {
    gain.natural -= at_stake(unsplit_, dealt);
  }
  return gain;
}

Worth Column::all_bust_gain(Card pair, const Policy& policy) {
  const double stake = at_stake(unsplit_, set_of(pair, pair));
  if (stake == 0) return {};

  SplitVisits visits{.unpaired = seat(pair, SecondCard::unpaired).visits(policy),
                     .paired = seat(pair, SecondCard::paired).visits(policy)};
  std::vector<KnownBusts>& known = known_busts_[column(pair)];
  auto same = std::ranges::find(known, visits, &KnownBusts::visits);
  if (same == known.end()) {
    const double chance = chance_all_bust(rules(), table_->shoe(), pair, visits);
    same = known.insert(known.end(), {std::move(visits), chance});
  }
  return {.natural = stake * same->chance};
}

double Column::at_stake(Seat& seat, SetId id) const {
  return bets_kept_from_split(rules()) * seat.chance(id).natural;
}

Policy policy_of(const Rules& rules, const Chart& chart, Card upcard) {
  return [&rules, &chart, upcard](SetId /*id*/, const Hand& hand, Actions allowed) {
    return decide(rules, chart, hand, allowed, upcard);
  };
}

}  // namespace pitboss::exact
