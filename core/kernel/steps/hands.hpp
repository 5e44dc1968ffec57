// What every step does with hands: drawing a card, and settling against the dealer.

using SmallLookup = ByteTable<16>;
using HandLookup = ByteTable<hand_code::kCount>;

// Each lane's card, in the form that drawing needs.
struct alignas(kLanes) LaneCard {
  Lanes pips;
  Lanes ace_drop;
};

// The code after drawing, not yet folded. An ace's further drop takes every hand but a small hard
// one below zero, which as an unsigned byte is too large to be chosen.
PITBOSS_INLINE Lanes draw(Lanes hand, const LaneCard& card) {
  return unsigned_min(hand - card.pips, hand - card.ace_drop);
}

PITBOSS_INLINE Mask still_draws(Lanes hand) { return hand > all(0); }
PITBOSS_INLINE Mask still_draws(Mask among, Lanes hand) { return above(among, hand, all(0)); }

// The rounds that have just ended. Other lanes hold zero or no.
struct alignas(kLanes) Results {
  Lanes bets;  // won or lost at even money
  Lanes blackjacks;
  Lanes halves_lost;  // zero or one
  Lanes level;        // of the count, in every lane, if the step counts
  Mask ended;
  Mask bust;
  Mask natural;

  PITBOSS_INLINE Lanes half_bets() const { return bets + bets - halves_lost; }
};

// What a hand wins.
struct alignas(kLanes) Verdict {
  Lanes bets;
  Lanes blackjacks;
};

// The stake where the opponent is among those bits, and zero elsewhere. No stake is above any bit.
PITBOSS_INLINE Lanes stake_if(Lanes bits, Lanes opponent, Lanes stake) {
  return unsigned_min(bits & opponent, stake);
}

// The tables that every step needs.
struct HandRules {
  explicit HandRules(const RuleTables& tables)
      : one_card(tables.one_card),
        ace_drop(tables.ace_drop),
        folded(tables.folded),
        player_finish(tables.player_finish),
        dealer(tables.dealer),
        dealer_bit(tables.dealer_bit),
        wins(tables.wins),
        wins_blackjack(tables.wins_blackjack),
        loses(tables.loses),
        natural_total(all(tables.natural_total)) {}

  PITBOSS_INLINE LaneCard card(Lanes pips) const { return {pips, ace_drop[pips]}; }
  PITBOSS_INLINE Lanes two_cards(Lanes first, Lanes second) const {
    return draw(one_card[first], card(second));
  }
  PITBOSS_INLINE Mask is_natural(Lanes two_card_hand) const {
    return two_card_hand == natural_total;
  }

  // The bit of the dealer's finish where a round has ended, and zero elsewhere. A dealer who had no
  // need to finish counts as bust: in those rounds it makes no difference.
  PITBOSS_INLINE Lanes against(Lanes dealer_hand, Mask ended) const {
    return only(ended, dealer_bit[negated(signed_min(dealer_hand, all(0)))]);
  }
  PITBOSS_INLINE Verdict judge(Lanes finish, Lanes opponent, Lanes stake) const {
    return {stake_if(wins[finish], opponent, stake) - stake_if(loses[finish], opponent, stake),
            stake_if(wins_blackjack[finish], opponent, stake)};
  }

  SmallLookup one_card;
  SmallLookup ace_drop;
  HandLookup folded;
  HandLookup player_finish;
  HandLookup dealer;
  SmallLookup dealer_bit;
  SmallLookup wins;
  SmallLookup wins_blackjack;
  SmallLookup loses;
  Lanes natural_total;
};

// The base of the steps to which a card is only its pips.
struct FlatStep {
  static constexpr bool kCounts = false;

  using Tables = JobTables;
  using Dealt = LaneCard;
  struct Memory {};

  explicit FlatStep(const RuleTables& tables) : hands(tables) {}

  static PITBOSS_INLINE Memory fresh_shoe() { return {}; }
  PITBOSS_INLINE Dealt see(Memory& /*memory*/, Lanes pips) const { return hands.card(pips); }

  HandRules hands;
};
