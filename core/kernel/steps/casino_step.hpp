// The step for the whole game: doubling, splitting, surrender, and dealers with no hole card.

template <bool kHoleCard>
class CasinoStep : public FlatStep {
 public:
  static constexpr int kOpeningCards = kHoleCard ? 4 : 3;
  static constexpr int kMostBets = 2 * kMaxHands;

  // The hands of a round, as its opening cards deal them.
  struct alignas(kLanes) Opening {
    Lanes player;
    Lanes row;
    Lanes allowed;
    Lanes dealer;
    Lanes upcard;

    PITBOSS_INLINE void replace(Mask where, const Opening& other) {
      player = pick(where, other.player, player);
      row = pick(where, other.row, row);
      allowed = pick(where, other.allowed, allowed);
      dealer = pick(where, other.dealer, dealer);
      upcard = pick(where, other.upcard, upcard);
    }
  };

  struct alignas(kLanes) State {
    Lanes player;                              // a folded code, and once finished perhaps kDoubled
    Lanes dealer;                              // a code while it draws, and then its negated finish
    Lanes upcard;                              // pips
    Lanes first_row;                           // of the round's first decision
    Lanes first_allowed;                       // the choices at that decision
    Lanes allowed;                             // the choices that the player's next card will leave
    Lanes splits;                              // made so far
    Lanes waiting;                             // split hands not yet begun
    std::array<Lanes, kMaxHands - 1> earlier;  // finished split hands, latest first
    Mask taking;                               // the next card is the player's
    Mask doubling;                             // and it is the hand's last
    Mask drawing;                              // the next card is the dealer's
    Mask contested;                            // some hand needs the dealer to play out
    Mask one_card;                             // the dealer has only the upcard
  };

  struct Strategy {
    explicit Strategy(const ChartTables& tables) : choices(tables.choices) {}

    ChoiceTable choices;
  };

  explicit CasinoStep(const RuleTables& tables)
      : FlatStep(tables),
        after_split_(tables.after_split),
        column_(tables.column),
        half_(tables.half),
        loses_half_(tables.loses_half),
        returned_(tables.returned),
        max_splits_(all(tables.max_splits)),
        choices_against_peek_(all(tables.choices_against_peek)),
        contested_above_(
            all(tables.dealer_plays_after_bust ? hand_code::kBust - 1 : hand_code::kBust)),
        checks_after_surrender_(everyone_if(tables.dealer_checks_after_surrender)) {}

  static PITBOSS_INLINE State idle() {
    State state;
    state.player = state.dealer = state.upcard = state.first_row = all(0);
    state.first_allowed = state.allowed = state.splits = state.waiting = all(0);
    for (Lanes& hand : state.earlier) hand = all(hand_code::kAbsent);
    state.taking = state.doubling = state.drawing = state.contested = state.one_card = no_one();
    return state;
  }
  static PITBOSS_INLINE Mask busy(const State& state) {
    return either(state.taking, state.drawing);
  }

  PITBOSS_INLINE Opening open(const Lanes* cards) const {
    const Lanes player = hands.two_cards(cards[0], cards[2]);
    const Mask natural = hands.is_natural(player);
    const Mask pair = above(cards[0] == cards[2], max_splits_, all(0));
    Opening opening;
    opening.player = pick(natural, all(hand_code::kNatural), hands.folded[player]);
    opening.row = pick(pair, cards[0] + all(hand_code::kPairRows), opening.player);
    opening.upcard = cards[1];
    if constexpr (kHoleCard) {
      const Lanes dealer = hands.two_cards(cards[1], cards[3]);
      const Mask peeked = hands.is_natural(dealer);
      opening.allowed = unless(natural, pick(peeked, choices_against_peek_, all(kAnyChoice)));
      opening.dealer = pick(peeked, all(-finish::kNatural), unless(natural, hands.dealer[dealer]));
    } else {
      opening.allowed = unless(natural, all(kAnyChoice));
      opening.dealer = hands.one_card[cards[1]];
    }
    return opening;
  }

  // Gives the lanes that are not `left_alone` their next hands, to lie until they open.
  PITBOSS_INLINE void deal_in(State& state, const Opening& opening, Mask left_alone) const {
    state.player = pick(left_alone, state.player, opening.player);
    state.dealer = pick(left_alone, state.dealer, opening.dealer);
    state.upcard = pick(left_alone, state.upcard, opening.upcard);
    state.first_row = pick(left_alone, state.first_row, opening.row);
    state.first_allowed = opening.allowed;
  }

  struct AsCharted {
    PITBOSS_INLINE Lanes operator()(Lanes choices, Lanes /*row*/, Lanes /*upcard*/) const {
      return choices;
    }
  };

  // Gives every lane one card. `opens` marks those for which it completes the opening deal.
  // Returns the lanes that have a round in play.
  template <class Amend = AsCharted>
  PITBOSS_INLINE Mask step(const Strategy& strategy, State& state, const LaneCard& card, Mask opens,
                           const Amend& amend = {}) const {
    const Mask deciding = either(opens, state.taking);
    const Mask playing = either(deciding, state.drawing);
    give_to_dealer(state, card, opens);
    const Lanes chosen = give_to_player(strategy, state, card, opens, amend);

    const Lanes rank = wrapping_add(chosen, all(kStands));
    const Mask surrenders = rank < all(0);
    const Mask finishes = both(deciding, rank == all(kStands));
    state.contested = either(state.contested, above(finishes, state.player, contested_above_));
    state.player = add_if<kDoubled>(state.doubling, state.player);
    state.player = pick(surrenders, all(hand_code::kSurrendered), state.player);
    act(state, rank, finishes);

    if constexpr (kHoleCard) {
      state.drawing = still_draws(except(state.contested, state.taking), state.dealer);
    } else {
      // A natural, or a late surrender, needs the dealer's second card and no more.
      const Mask natural = both(opens, state.player == all(hand_code::kNatural));
      state.contested = except(state.contested, natural);
      state.drawing = either(still_draws(except(state.contested, state.taking), state.dealer),
                             either(natural, both(surrenders, checks_after_surrender_)));
    }
    return playing;
  }

  // Also clears the lanes that it settles for their next round.
  PITBOSS_INLINE Results settle(State& state, Mask ended) const {
    const Lanes opponent = hands.against(state.dealer, ended);
    Results results = {all(0), all(0), ended, no_one(), no_one(), no_one(), all(0)};
    Lanes standing_bets = all(0);
    const Lanes last = settle_hand(state.player, opponent, results, standing_bets);
    results.lost_half = overlap(loses_half_[last], opponent);
    results.natural = both(ended, last == all(finish::kNatural));
    PITBOSS_UNROLL
    for (int hand = 0; hand < kMaxHands - 1; ++hand) {
      // Resplits are rare enough for a branch to pay.
      if (hand > 0 && !anyone(both(ended, state.splits > all(hand)))) break;
      settle_hand(state.earlier[hand], opponent, results, standing_bets);
      state.earlier[hand] = pick(ended, all(hand_code::kAbsent), state.earlier[hand]);
    }
    if constexpr (!kHoleCard) {
      const Mask dealer_natural = both(ended, state.dealer == all(-finish::kNatural));
      results.bets = results.bets + only(dealer_natural, returned_[standing_bets]);
    }
    results.bust = both(ended, results.bust);
    state.splits = unless(ended, state.splits);
    state.contested = except(state.contested, ended);
    return results;
  }

 private:
  static constexpr int kDoubled = 64;
  static constexpr int kAnyChoice = 0xFF;
  // Added to the choices, this leaves them in order of precedence but for surrender, which
  // overflows.
  static constexpr int kStands = 0x40;

  // The pips of the pair that the round began with, if it did.
  static PITBOSS_INLINE Lanes pair(const State& state) {
    return state.first_row - all(hand_code::kPairRows);
  }

  PITBOSS_INLINE void give_to_dealer(State& state, const LaneCard& card, Mask opens) const {
    const Lanes code = draw(state.dealer, card);
    Lanes drawn = hands.dealer[code];
    if constexpr (!kHoleCard) {
      drawn = pick(both(state.one_card, hands.is_natural(code)), all(-finish::kNatural), drawn);
      state.one_card = either(except(state.one_card, state.drawing), opens);
    }
    state.dealer = pick(state.drawing, drawn, state.dealer);
  }

  // Returns the allowed choices that the chart makes for the new hand: zero to stand.
  template <class Amend>
  PITBOSS_INLINE Lanes give_to_player(const Strategy& strategy, State& state, const LaneCard& card,
                                      Mask opens, const Amend& amend) const {
    const Lanes drawn = hands.folded[draw(state.player, card)];
    state.player = pick(state.taking, drawn, state.player);

    const Mask may_resplit = both(overlap(state.allowed, all(choice::kSplit)),
                                  both(card.pips == pair(state), state.splits < max_splits_));
    const Lanes row = pick(either(opens, may_resplit), state.first_row, drawn);
    const Lanes allowed = pick(opens, state.first_allowed, state.allowed) & half_[state.upcard];
    return amend(strategy.choices.at(row, column_[state.upcard]), row, state.upcard) & allowed;
  }

  PITBOSS_INLINE void act(State& state, Lanes rank, Mask finishes) const {
    const Mask goes_on = rank > all(kStands);
    const Mask raises = rank > all(kStands + choice::kHit);
    const Mask splits = rank > all(kStands + choice::kHit + choice::kDouble);
    const Mask next_hand = above(finishes, state.waiting, all(0));
    const Mask new_hand = either(splits, next_hand);

    static_assert(kMaxHands == 4);
    state.earlier[2] = pick(next_hand, state.earlier[1], state.earlier[2]);
    state.earlier[1] = pick(next_hand, state.earlier[0], state.earlier[1]);
    state.earlier[0] = pick(next_hand, state.player, state.earlier[0]);
    state.splits = add_if<1>(splits, state.splits);
    state.waiting = add_if<-1>(next_hand, add_if<1>(splits, state.waiting));
    state.player = pick(new_hand, hands.one_card[pair(state)], state.player);

    const Lanes after_hit = only(except(goes_on, raises), all(choice::kHit));
    state.allowed = pick(new_hand, after_split_[pair(state)], after_hit);
    state.doubling = except(raises, splits);
    state.taking = either(goes_on, next_hand);
  }

  // Adds one hand to the results, and returns its finish.
  PITBOSS_INLINE Lanes settle_hand(Lanes hand, Lanes opponent, Results& results,
                                   Lanes& standing_bets) const {
    const Lanes finish = negated(hands.player_finish[hand & all(kDoubled - 1)]);
    const Lanes stake = add_if<1>(hand > all(kDoubled - 1), all(1));
    const Verdict verdict = hands.judge(finish, opponent);
    const Mask bust = finish == all(finish::kBust);
    results.bets = results.bets + only(verdict.wins, stake) - only(verdict.loses, stake);
    results.blackjacks = results.blackjacks + only(verdict.wins_blackjack, stake);
    results.bust = either(results.bust, bust);
    standing_bets = standing_bets + unless(either(bust, finish == all(finish::kAbsent)), stake);
    return finish;
  }

  SmallLookup after_split_;
  SmallLookup column_;
  SmallLookup half_;
  SmallLookup loses_half_;
  SmallLookup returned_;
  Lanes max_splits_;
  Lanes choices_against_peek_;
  Lanes contested_above_;  // the dealer plays out against a code above this
  Mask checks_after_surrender_;
};
