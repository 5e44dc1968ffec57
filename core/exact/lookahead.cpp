#include "core/exact/lookahead.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace pitboss::exact {
namespace {

double chance_of(Card card, const UnseenCards& unseen) {
  return static_cast<double>(unseen.source()[column(card)]) / UnseenCards::size(unseen.source());
}

// About what a split hand takes from the shoe.
int cards_drawn(const Rules& rules, Card pair) {
  return pair == Card::ace && !rules.hit_split_aces ? 1 : 2;
}

}  // namespace

void add_winnings(const Rules& rules, const Hand& hand, ByEnding& won) {
  for (std::size_t ending = 0; ending < won.size(); ++ending) {
    won[ending] += bets_won(rules, hand, kEndings[ending]);
  }
}

Lookahead::Value Lookahead::after(Action action, Hand hand, const UnseenCards& unseen) {
  hand.surrendered = action == Action::surrender;
  hand.doubled = action == Action::double_down;
  if (action == Action::stand || action == Action::surrender) return showdown(hand, unseen);
  Value sum;
  for (const Card card : kCards) {
    const Value grown = with(card, hand, unseen);
    sum.ev += grown.ev;
    sum.bust += grown.bust;
  }
  return sum;
}

Lookahead::Value Lookahead::with(Card card, const Hand& hand, UnseenCards unseen) {
  const double chance = chance_of(card, unseen);
  if (chance == 0) return {};
  unseen.see(card);
  const Value value = best(hand.plus(card), unseen);
  return {chance * value.ev, chance * value.bust};
}

double Lookahead::won_by_others(Card pair, UnseenCards unseen) {
  if (!others_.won) return 0;
  unseen.pass_over(others_.waiting * cards_drawn(rules_, pair));
  return expected(dealer_.endings(unseen), *others_.won);
}

Lookahead::Value Lookahead::best(const Hand& hand, const UnseenCards& unseen) {
  const Actions allowed = allowed_actions(rules_, hand, rules_.max_hands);
  if (allowed == Actions{Action::stand}) return showdown(hand, unseen);
  const std::uint64_t state = unseen.drawable() << 16 | hand.total.value << 8 |
                              (hand.total.soft ? 2 : 0) | (hand.cards == 2 ? 1 : 0);
  const CardsKey key = key_of(unseen.here(), unseen.next(), state);
  if (const auto known = known_.find(key); known != known_.end()) return known->second;
  Value most = showdown(hand, unseen);
  for (const Action action : {Action::hit, Action::double_down}) {
    if (!allowed.has(action)) continue;
    const Value value = after(action, hand, unseen);
    if (value.ev > most.ev) most = value;
  }
  return known_[key] = most;
}

Lookahead::Value Lookahead::showdown(const Hand& hand, const UnseenCards& now) {
  UnseenCards unseen = now;
  unseen.pass_over(others_.waiting * cards_drawn(rules_, hand.first));
  const bool bust = hand.total.bust();
  if (bust && rules_.both_bust == BothBust::lose && !others_.won) {
    const double counted = rules_.has_hole_card() ? 1 - dealer_.natural(unseen) : 1;
    return {-counted * hand.stake(), 1};
  }
  ByEnding won = others_.won.value_or(ByEnding());
  add_winnings(rules_, hand, won);
  if (!bust && !hand.surrendered) {
    won[kNaturalEnding] += std::lerp(bets_returned(rules_, hand.stake() + 1),
                                     bets_returned(rules_, hand.stake()), others_.all_bust);
  }
  return {expected(dealer_.endings(unseen), won), bust ? 1.0 : 0.0};
}

double Lookahead::expected(const EndingChances& chances, ByEnding won) const {
  if (rules_.has_hole_card()) won[kNaturalEnding] = 0;
  return std::inner_product(chances.begin(), chances.end(), won.begin(), 0.0);
}

WaitingHands::WaitingHands(const Rules& rules, DealerOdds& dealer, Card pair, bool ample)
    : rules_(rules), half_(split_hand(pair)), ample_(ample) {
  for (int waiting = 0; waiting < (ample ? 1 : rules.max_hands); ++waiting) {
    lookaheads_.emplace_back(rules, dealer, Lookahead::Others{.waiting = waiting, .all_bust = 0});
  }
}

double WaitingHands::ev(int waiting, int hands, const UnseenCards& unseen) {
  return std::max(ev_resplitting(waiting, hands, unseen),
                  ev_resplitting(waiting, rules_.max_hands, unseen));
}

double WaitingHands::chance_all_bust(int waiting, const UnseenCards& unseen) {
  if (waiting == 0) return 1;
  return std::pow(lookaheads_.front().after(Action::hit, half_, unseen).bust, waiting);
}

// What one hand draws changes nothing for the next on average, so the value of the later hands
// after an unpaired second card is their value after any, less that after a paired one.
double WaitingHands::ev_resplitting(int waiting, int hands, UnseenCards unseen) {
  if (waiting == 0) return 0;
  const Card pair = half_.first;
  Lookahead& first = lookaheads_[ample_ ? 0 : waiting - 1];
  const auto later = [&](UnseenCards left, int seen) {
    if (!ample_) left.pass_over(cards_drawn(rules_, pair) - seen);
    return ev_resplitting(waiting - 1, hands, left);
  };
  double sum = first.after(Action::hit, half_, unseen).ev + later(unseen, 0);
  const double chance = chance_of(pair, unseen);
  if (chance == 0 || !allowed_actions(rules_, half_.plus(pair), hands).has(Action::split))
    return sum;
  sum -= first.with(pair, half_, unseen).ev;
  unseen.see(pair);
  return sum + chance * (ev_resplitting(waiting + 1, hands + 1, unseen) - later(unseen, 1));
}

}  // namespace pitboss::exact
