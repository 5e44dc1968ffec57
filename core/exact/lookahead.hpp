// Plays one hand through every card that it may draw. Unlike the Solver it can begin after a split,
// and run on into the next shoe. With a hole card, values count only where there is no natural.
#pragma once

#include <optional>
#include <vector>

#include "core/exact/dealer_odds.hpp"

namespace pitboss::exact {

// Adds what this hand wins at each of the dealer's endings.
void add_winnings(const Rules& rules, const Hand& hand, ByEnding& won);

class Lookahead {
 public:
  // The other hands of the round, as this hand's value depends on them.
  struct Others {
    int waiting = 0;                // hands that draw after this one, if they could empty the shoe
    double all_bust = 1;            // the chance of that, which matters only under `original-bets`
    std::optional<ByEnding> won{};  // by the finished ones, likewise
  };
  struct Value {
    double ev = 0;
    double bust = 0;  // the chance
  };

  Lookahead(const Rules& rules, DealerOdds& dealer, const Others& others)
      : rules_(rules), dealer_(dealer), others_(others) {}

  // Requires an action other than a split.
  Value after(Action action, Hand hand, const UnseenCards& unseen);
  // The best value of the hand with one more card, never split, times the chance of that card.
  Value with(Card card, const Hand& hand, UnseenCards unseen);
  // What the finished hands win if this one draws no more.
  double won_by_others(Card pair, UnseenCards unseen);

 private:
  Value best(const Hand& hand, const UnseenCards& unseen);
  Value showdown(const Hand& hand, const UnseenCards& now);
  double expected(const EndingChances& chances, ByEnding won) const;

  Rules rules_;
  DealerOdds& dealer_;
  Others others_;
  ByCards<Value> known_;
};

// The hands of a split that still wait for their second cards.
class WaitingHands {
 public:
  // `ample` if the shoe is sure to finish the round.
  WaitingHands(const Rules& rules, DealerOdds& dealer, Card pair, bool ample);

  // They split again whenever they may, or never: whichever is worth more.
  double ev(int waiting, int hands, const UnseenCards& unseen);
  double chance_all_bust(int waiting, const UnseenCards& unseen);

 private:
  double ev_resplitting(int waiting, int hands, UnseenCards unseen);

  Rules rules_;
  Hand half_;
  bool ample_;
  std::vector<Lookahead> lookaheads_;  // by how many hands wait behind
};

}  // namespace pitboss::exact
