#include "core/exact/seat.hpp"

#include "core/game/payout.hpp"

namespace pitboss::exact {
namespace {

// What a natural gives back of one split hand's stake, when another hand has not bust either.
int bets_returned_to_split_hand(const Rules& rules, int stake) {
  return bets_returned(rules, stake + 1) - bets_returned(rules, 1);
}

}  // namespace

int bets_kept_from_split(const Rules& rules) {
  return bets_returned_to_split_hand(rules, 1) - bets_returned(rules, 1);
}

Seat::Seat(const Rules& rules, const DealerHands& dealer, const DealOdds& odds,
           std::optional<SecondCard> after_split)
    : rules_(rules),
      dealer_(&dealer),
      odds_(&odds),
      from_split_(after_split.has_value()),
      places_(card_sets().size()),
      showdowns_(1) {
  for (const Card second : kCards) {
    if (after_split) {
      const bool paired = second == odds.focus();
      if (paired != (after_split == SecondCard::paired)) continue;
      openings_.emplace_back(set_of(odds.focus(), second), 1);
    } else {
      for (int first = 0; first <= column(second); ++first) {
        openings_.emplace_back(set_of(kCards[first], second), kCards[first] == second ? 1 : 2);
      }
    }
  }
}

Hand Seat::hand(SetId id) const {
  Hand held = sets_[id].hand();
  if (from_split_) {
    held.from_split = true;
    held.first = odds_->focus();
  }
  return held;
}

Actions Seat::allowed(SetId id) const {
  return allowed_actions(rules_, hand(id), from_split_ ? rules_.max_hands : 1);
}

std::vector<Visit> Seat::visits(const Policy& policy) const {
  std::vector<double> orders(places_.size());
  for (const auto& [id, count] : openings_) orders[id] = count;

  std::vector<Visit> visited;
  for (std::size_t index = 0; index < orders.size(); ++index) {
    if (orders[index] == 0) continue;
    const auto id = static_cast<SetId>(index);
    visited.push_back({id, choice(policy, id), orders[id]});
    if (visited.back().action != Action::hit) continue;
    for (const SetId grown : sets_[id].with) {
      if (grown != kBust) orders[grown] += orders[id];
    }
  }
  return visited;
}

void Seat::prepare(std::span<const SetId> ids) {
  std::vector<SetId> missing;
  for (const SetId id : ids) {
    if (id == kBust || places_[id] != 0) continue;
    places_[id] = static_cast<std::uint16_t>(showdowns_.size() + missing.size());
    missing.push_back(id);
  }
  if (missing.empty()) return;

  ByEnding bust_pays{};
  for (std::size_t ending = 0; ending < kEndings.size(); ++ending) {
    bust_pays[ending] = bets_won(rules_, bust_hand(false), kEndings[ending]);
  }
  const std::vector<EndingChances> chances = dealer_->chances(*odds_, missing);
  showdowns_.reserve(showdowns_.size() + missing.size());
  for (std::size_t index = 0; index < missing.size(); ++index) {
    const Hand held = hand(missing[index]);
    Showdown& result = showdowns_.emplace_back();
    result.chance.natural = chances[index][kNaturalEnding];
    for (std::size_t ending = 0; ending < kEndings.size(); ++ending) {
      if (ending == kNaturalEnding) continue;
      const double chance = chances[index][ending];
      result.chance.no_natural += chance;
      result.bust += chance * bust_pays[ending];
      result.stand_gain += chance * (bets_won(rules_, held, kEndings[ending]) - bust_pays[ending]);
    }
  }
}

void Seat::prepare(const std::vector<Visit>& visits) {
  std::vector<SetId> ids;
  for (const Visit& visit : visits) {
    const CardSet& set = sets_[visit.id];
    if (visit.action != Action::hit || set.cards == 2) ids.push_back(visit.id);
    if (visit.action == Action::double_down)
      ids.insert(ids.end(), set.with.begin(), set.with.end());
  }
  prepare(ids);
}

const Seat::Showdown& Seat::showdown(SetId id) {
  if (places_[id] == 0) prepare(std::array{id});
  return showdowns_[places_[id]];
}

Worth Seat::gain(SetId id, Action action) {
  if (action == Action::stand) return stand_gain(id, false);
  if (action == Action::double_down) {
    Worth sum = bust_worth(id, true) - bust_worth(id, false);
    prepare(sets_[id].with);
    for (const SetId grown : sets_[id].with) {
      if (grown != kBust) sum += stand_gain(grown, true);
    }
    return sum;
  }
  Hand given_up = hand(id);
  given_up.surrendered = true;
  const Worth held = chance(id);
  const Worth worth{held.no_natural * bets_won(rules_, given_up, kEndings.front()),
                    held.natural * bets_won_against_natural(given_up)};
  return worth - bust_worth(id);
}

Worth Seat::bust_worth(SetId id, bool doubled) {
  const Showdown& result = showdown(id);
  const Hand bust = bust_hand(doubled);
  return {result.bust * bust.stake(), result.chance.natural * bets_won_against_natural(bust)};
}

Worth Seat::stand_gain(SetId id, bool doubled) {
  const Showdown& result = showdown(id);
  Hand held = hand(id);
  held.doubled = doubled;
  Worth gained{result.stand_gain * held.stake(), 0};
  if (result.chance.natural != 0) {
    gained.natural = result.chance.natural * (bets_won_against_natural(held) -
                                              bets_won_against_natural(bust_hand(doubled)));
  }
  return gained;
}

Hand Seat::bust_hand(bool doubled) const {
  return {.total = hard_total(kTwentyOne + 1),
          .cards = 3,
          .from_split = from_split_,
          .doubled = doubled};
}

double Seat::bets_won_against_natural(Hand hand) const {
  const Hand& natural = kEndings[kNaturalEnding];
  if (rules_.has_hole_card()) {
    // The peek comes before any double or split. Column settles the pair that was never split.
    hand.doubled = false;
    return from_split_ ? 0 : bets_won(rules_, hand, natural);
  }
  if (hand.total.bust()) return bets_won(rules_, hand, natural);
  return bets_won(rules_, hand, natural) + (from_split_
                                                ? bets_returned_to_split_hand(rules_, hand.stake())
                                                : bets_returned(rules_, hand.stake()));
}

Playout::Playout(Seat& seat, const Policy& policy)
    : seat_(&seat), policy_(&policy), places_(card_sets().size()), gains_(1) {}

Worth Playout::gain(SetId id, Action action) {
  if (action != Action::hit) return seat_->gain(id, action);
  Worth sum;
  for (const SetId grown : card_sets()[id].with) {
    if (grown != kBust) sum += gain(grown);
  }
  return sum;
}

Worth Playout::gain(SetId id) {
  if (places_[id] == 0) {
    const Worth gained = gain(id, seat_->choice(*policy_, id));
    places_[id] = static_cast<std::uint16_t>(gains_.size());
    gains_.push_back(gained);
  }
  return gains_[places_[id]];
}

}  // namespace pitboss::exact
