#include "core/exact/advice.hpp"

#include <algorithm>
#include <cmath>

#include "core/exact/lookahead.hpp"
#include "core/exact/seat.hpp"
#include "core/exact/solver.hpp"

namespace pitboss {
namespace {

using exact::kEndings;
using exact::kNaturalEnding;
using exact::Lookahead;

std::optional<Card> visible_upcard(const Rules& rules, const Round& round) {
  return rules.upcard == Upcard::shown ? std::optional(round.dealer().first) : std::nullopt;
}

// Whether this shoe is sure to finish a round that has this many hands still to play.
bool is_ample(const Rules& rules, const UnseenCards& unseen, int hands) {
  return rules.infinite() || pips(unseen.here()) > most_pips_in_unfinished_round(hands);
}

Advice from_solver(const Rules& rules, std::span<const Card> held, std::optional<Card> upcard,
                   const UnseenCards& unseen) {
  std::vector<Card> gone;
  CardCounts before_deal = unseen.here();
  for (const Card card : held) ++before_deal[column(card)];
  if (upcard) ++before_deal[column(*upcard)];
  for (const Card card : kCards) {
    const int missing = copies_per_deck(card) * rules.decks - before_deal[column(card)];
    gone.insert(gone.end(), std::max(missing, 0), card);
  }
  Advice advice;
  for (const ActionValue& value :
       Solver(rules, Composition(rules, gone)).action_values(held, upcard)) {
    advice.choices.push_back({value.action, value.ev_overall});
  }
  return advice;
}

// What the finished hands win at each of the dealer's endings, and whether all are bust.
Lookahead::Others finished_hands(const Rules& rules, const Round& round) {
  exact::ByEnding won{};
  int standing_bets = 0;
  for (int number = 0; number < round.current(); ++number) {
    const Hand& hand = round.hand(number);
    if (!hand.total.bust()) standing_bets += hand.stake();
    exact::add_winnings(rules, hand, won);
  }
  won[kNaturalEnding] += bets_returned(rules, standing_bets);
  return {.all_bust = standing_bets == 0 ? 1.0 : 0.0, .won = won};
}

Advice by_lookahead(const Rules& rules, const Round& round, int hands, exact::DealerOdds& dealer,
                    const UnseenCards& unseen) {
  const Hand& hand = round.hand(round.current());
  const Actions allowed = round.allowed(rules);
  const int waiting = hands - round.current() - 1;
  const bool more_hands = waiting > 0 || allowed.has(Action::split);
  const bool ample = is_ample(rules, unseen, more_hands ? rules.max_hands - round.current() : 1);
  const double natural = dealer.natural(unseen);
  exact::WaitingHands split(rules, dealer, hand.first, ample);

  Lookahead::Others others = finished_hands(rules, round);
  const bool bet_at_stake =
      natural > 0 && exact::bets_kept_from_split(rules) > 0 && others.all_bust > 0;
  if (ample || round.current() == 0) others.won.reset();
  if (!ample) others.waiting = waiting;
  if (bet_at_stake) others.all_bust = split.chance_all_bust(waiting, unseen);
  Lookahead lookahead(rules, dealer, others);

  const auto joint_ev = [&](Action action) {
    if (action != Action::split) {
      return lookahead.after(action, hand, unseen).ev - lookahead.won_by_others(hand.first, unseen);
    }
    const double at_stake = bet_at_stake ? natural * others.all_bust : 0;
    return split.ev(waiting + 2, hands + 1, unseen) - split.ev(waiting, hands, unseen) -
           (at_stake > 0 ? at_stake * (1 - split.chance_all_bust(2, unseen)) : 0);
  };
  Advice advice{.choices = {}, .exact = !more_hands || (ample && !bet_at_stake)};
  for (const Action action : kActions) {
    if (!allowed.has(action)) continue;
    double ev = joint_ev(action);
    if (exact::has_peeked(rules, allowed)) {
      ev /= 1 - natural;
    } else if (rules.has_hole_card()) {
      Hand dealt = hand;
      dealt.surrendered = action == Action::surrender;
      ev += natural * exact::bets_won(rules, dealt, kEndings[kNaturalEnding]);
    }
    advice.choices.push_back({action, ev});
  }
  std::ranges::stable_sort(advice.choices, std::greater{}, &Advice::Choice::ev);
  return advice;
}

}  // namespace

Advice advise(const Rules& rules, const Round& round, int hands, std::span<const Card> held,
              const UnseenCards& unseen) {
  const std::optional<Card> upcard = visible_upcard(rules, round);
  exact::DealerOdds dealer(rules, upcard);
  const bool suits_solver =
      hands == 1 && is_ample(rules, unseen, rules.max_hands) && dealer.natural(unseen) < 1;
  return suits_solver ? from_solver(rules, held, upcard, unseen)
                      : by_lookahead(rules, round, hands, dealer, unseen);
}

double insurance_ev(const Rules& rules, const UnseenCards& unseen) {
  const auto pays = [&](const Hand& dealer) {
    return PointScale(rules).bets(settle_insurance(rules, dealer));
  };
  return std::lerp(pays(kEndings.front()), pays(kEndings[kNaturalEnding]),
                   exact::DealerOdds(rules, Card::ace).natural(unseen));
}

}  // namespace pitboss
