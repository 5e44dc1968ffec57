#include "search/evolve/decisions.hpp"

#include <algorithm>

#include "core/game/round.hpp"
#include "core/random/session_cards.hpp"

namespace pitboss {
namespace {

ForcedOpening plain_opening(Row row, Card upcard) {
  if (row.is_pair()) return ForcedOpening::of(row.pair_card(), row.pair_card(), upcard);
  const Total total = row.total();
  const Card first = total.soft ? Card::ace : (total.value < 12 ? Card::two : Card::ten);
  return ForcedOpening::of(first, card_with_pips(total.hard_value() - pips(first)), upcard);
}

}  // namespace

ForcedOpening Decision::opening() const { return {plain_opening(row, upcard).cards, gone}; }

Chart Decision::beginning_with(Action action, const Rules& rules, Chart chart) const {
  const auto [first, up, second] = opening().cards;
  const Hand hand = hand_of(first, second);
  chart.at(row_for(hand, allowed_actions(rules, hand, 1)), up) = code_for(action);
  return chart;
}

std::vector<Decision> decisions_in(const Rules& rules, Row row, Card upcard) {
  std::vector<Decision> decisions;
  const auto add = [&](const Hand& hand, int hands) {
    const Actions allowed = allowed_actions(rules, hand, hands);
    if (allowed == Actions{Action::stand} || row_for(hand, allowed) != row ||
        std::ranges::count(decisions, allowed, &Decision::allowed) > 0) {
      return;
    }
    decisions.push_back({row, upcard, allowed, plain_opening(row, upcard).gone});
  };
  add(row.opening_hand(), 1);
  add({.total = row.total(), .cards = 3}, 1);
  if (rules.max_hands > 1) {
    const Card split = row.is_pair() ? row.pair_card() : Card::two;
    add({.total = row.total(),
         .cards = 2,
         .first = split,
         .pair = row.is_pair(),
         .from_split = true},
        2);
  }
  return decisions;
}

void for_each_decision(Rules rules, const Chart& chart, Stream stream, int rounds,
                       const std::function<void(const Decision&)>& visit) {
  rules.shuffle = Shuffle::every_round;
  rules.hole_card = HoleCard::none;
  const DealPlan plan(rules.decks);
  for (SessionCards cards(plan, session_layout(rules, rounds), stream, 0); cards.begin_round();) {
    CardCounts gone{};
    for (Round round; !round.over() && round.awaits() != Round::Awaits::dealer_card;) {
      const Card card = cards.draw();
      ++gone[column(card)];
      round.take(rules, card);
      if (round.awaits() == Round::Awaits::insurance) round.insure(rules, false);
      if (round.awaits() != Round::Awaits::decision) continue;
      const Actions allowed = round.allowed(rules);
      visit({row_for(round.hand(round.current()), allowed), round.dealer().first, allowed, gone});
      round.act(rules, decide(rules, chart, round));
    }
  }
}

}  // namespace pitboss
