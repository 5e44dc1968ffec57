#include "core/exact/advice.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/exact/dealer_odds.hpp"
#include "core/exact/seat.hpp"
#include "core/exact/solver.hpp"

namespace pitboss {
namespace {

using exact::EndingChances;
using exact::kEndings;
using exact::kNaturalEnding;

std::optional<Card> visible_upcard(const Rules& rules, const Round& round) {
  return rules.upcard == Upcard::shown ? std::optional(round.dealer().first) : std::nullopt;
}

// Whether this shoe is sure to finish a round that has this many hands still to play.
bool is_ample(const Rules& rules, const UnseenCards& unseen, int hands) {
  return rules.infinite() || pips(unseen.here()) > most_pips_in_unfinished_round(hands);
}

// Plays one hand through every card that it may draw. Unlike the Solver it can begin after a split,
// and run on into the next shoe. With a hole card, values count only where there is no natural.
class Lookahead {
 public:
  // The other hands of the round, as this hand's value depends on them.
  struct Others {
    int waiting = 0;      // hands that draw after this one, if they could empty the shoe
    double all_bust = 1;  // the chance of that, which matters only under `original-bets`
    std::optional<EndingChances> won{};  // by the finished ones at each ending, likewise
  };
  struct Value {
    double ev = 0;
    double bust = 0;  // the chance
  };

  Lookahead(const Rules& rules, exact::DealerOdds& dealer, const Others& others)
      : rules_(rules), dealer_(dealer), others_(others) {}

  // Requires an action other than a split.
  Value after(Action action, Hand hand, const UnseenCards& unseen) {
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

  // The best value of the hand with one more card, never split, times the chance of that card.
  Value with(Card card, const Hand& hand, UnseenCards unseen) {
    const double chance = chance_of(card, unseen);
    if (chance == 0) return {};
    unseen.see(card);
    const Value value = best(hand.plus(card), unseen);
    return {chance * value.ev, chance * value.bust};
  }

  static double chance_of(Card card, const UnseenCards& unseen) {
    return static_cast<double>(unseen.source()[column(card)]) / UnseenCards::size(unseen.source());
  }

  // About what a split hand takes from the shoe.
  static int cards_drawn(const Rules& rules, Card pair) {
    return pair == Card::ace && !rules.hit_split_aces ? 1 : 2;
  }

  // What the finished hands win if this one draws no more.
  double won_by_others(Card pair, UnseenCards unseen) {
    if (!others_.won) return 0;
    unseen.pass_over(others_.waiting * cards_drawn(rules_, pair));
    return expected(dealer_.endings(unseen), *others_.won);
  }

 private:
  Value best(const Hand& hand, const UnseenCards& unseen) {
    const Actions allowed = allowed_actions(rules_, hand, rules_.max_hands);
    if (allowed == Actions{Action::stand}) return showdown(hand, unseen);
    const std::uint64_t state = unseen.drawable() << 16 | hand.total.value << 8 |
                                (hand.total.soft ? 2 : 0) | (hand.cards == 2 ? 1 : 0);
    const exact::CardsKey key = exact::key_of(unseen.here(), unseen.next(), state);
    if (const auto known = known_.find(key); known != known_.end()) return known->second;
    Value most = showdown(hand, unseen);
    for (const Action action : {Action::hit, Action::double_down}) {
      if (!allowed.has(action)) continue;
      const Value value = after(action, hand, unseen);
      if (value.ev > most.ev) most = value;
    }
    return known_[key] = most;
  }

  Value showdown(const Hand& hand, const UnseenCards& now) {
    UnseenCards unseen = now;
    unseen.pass_over(others_.waiting * cards_drawn(rules_, hand.first));
    const bool bust = hand.total.bust();
    if (bust && rules_.both_bust == BothBust::lose && !others_.won) {
      const double counted = rules_.has_hole_card() ? 1 - dealer_.natural(unseen) : 1;
      return {-counted * hand.stake(), 1};
    }
    EndingChances won = others_.won.value_or(EndingChances());
    for (std::size_t ending = 0; ending < won.size(); ++ending) {
      won[ending] += PointScale(rules_).bets(settle(rules_, hand, kEndings[ending]));
    }
    if (!bust && !hand.surrendered) {
      won[kNaturalEnding] += std::lerp(bets_returned(rules_, hand.stake() + 1),
                                       bets_returned(rules_, hand.stake()), others_.all_bust);
    }
    return {expected(dealer_.endings(unseen), won), bust ? 1.0 : 0.0};
  }

  double expected(const EndingChances& chances, EndingChances won) const {
    if (rules_.has_hole_card()) won[kNaturalEnding] = 0;
    return std::inner_product(chances.begin(), chances.end(), won.begin(), 0.0);
  }

  Rules rules_;
  exact::DealerOdds& dealer_;
  Others others_;
  exact::ByCards<Value> known_;
};

// The hands of a split that still wait for their second cards.
class WaitingHands {
 public:
  WaitingHands(const Rules& rules, exact::DealerOdds& dealer, Card pair, bool ample)
      : rules_(rules), half_(split_hand(pair)), ample_(ample) {
    for (int waiting = 0; waiting < (ample ? 1 : rules.max_hands); ++waiting) {
      lookaheads_.emplace_back(rules, dealer, Lookahead::Others{.waiting = waiting, .all_bust = 0});
    }
  }

  // They split again whenever they may, or never: whichever is worth more.
  double ev(int waiting, int hands, const UnseenCards& unseen) {
    return std::max(ev_resplitting(waiting, hands, unseen),
                    ev_resplitting(waiting, rules_.max_hands, unseen));
  }

  double chance_all_bust(int waiting, const UnseenCards& unseen) {
    if (waiting == 0) return 1;
    return std::pow(lookaheads_.front().after(Action::hit, half_, unseen).bust, waiting);
  }

 private:
  // What one hand draws changes nothing for the next on average, so the value of the later hands
  // after an unpaired second card is their value after any, less that after a paired one.
  double ev_resplitting(int waiting, int hands, UnseenCards unseen) {
    if (waiting == 0) return 0;
    const Card pair = half_.first;
    Lookahead& first = lookaheads_[ample_ ? 0 : waiting - 1];
    const auto later = [&](UnseenCards left, int seen) {
      if (!ample_) left.pass_over(Lookahead::cards_drawn(rules_, pair) - seen);
      return ev_resplitting(waiting - 1, hands, left);
    };
    double sum = first.after(Action::hit, half_, unseen).ev + later(unseen, 0);
    const double chance = Lookahead::chance_of(pair, unseen);
    if (chance == 0 || !allowed_actions(rules_, half_.plus(pair), hands).has(Action::split))
      return sum;
    sum -= first.with(pair, half_, unseen).ev;
    unseen.see(pair);
    return sum + chance * (ev_resplitting(waiting + 1, hands + 1, unseen) - later(unseen, 1));
  }

  Rules rules_;
  Hand half_;
  bool ample_;
  std::vector<Lookahead> lookaheads_;  // by how many hands wait behind
};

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
  EndingChances won{};
  int standing_bets = 0;
  for (int number = 0; number < round.current(); ++number) {
    const Hand& hand = round.hand(number);
    if (!hand.total.bust()) standing_bets += hand.stake();
    for (std::size_t ending = 0; ending < won.size(); ++ending) {
      won[ending] += PointScale(rules).bets(settle(rules, hand, kEndings[ending]));
    }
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
  WaitingHands split(rules, dealer, hand.first, ample);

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
      ev += natural * PointScale(rules).bets(settle(rules, dealt, kEndings[kNaturalEnding]));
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
