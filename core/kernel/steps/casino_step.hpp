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

  // AVX-512 has few registers for masks, and is slow to fill them. So most of this is numbers.
  struct alignas(kLanes) State {
    Lanes player;         // a folded code; negative once it has surrendered
    Lanes doubled;        // kDoubled or zero
    Lanes dealer;         // a code while it draws, and then its negated finish
    Lanes upcard;         // pips; like the next, kept only until the player has finished
    Lanes first_row;      // of the round's first decision
    Lanes first_allowed;  // the choices at that decision
    Lanes allowed;        // the choices that the player's next card will leave
    Lanes twin;           // the pips with which that card would allow another split, or zero
    Lanes splits_left;    // times kPerSplit
    Lanes bar;            // kStands, less the split hands not yet begun
    Lanes contested;      // positive once some hand needs the dealer to play out
    std::array<Lanes, kMaxHands - 1> earlier;  // finished split hands plus `doubled`, latest first
    Mask taking;                               // the next card is the player's
    Mask drawing;                              // the next card is the dealer's
    Mask one_card;                             // the dealer has only the upcard
  };

  struct Strategy {
    explicit Strategy(const ChartTables& tables) : choices(tables.choices) {}

    ChoiceTable choices;
  };

  explicit CasinoStep(const RuleTables& tables)
      : FlatStep(tables),
        after_split_(tables.after_split),
        twin_(tables.twin),
        column_(tables.column),
        half_(tables.half),
        loses_half_(tables.loses_half),
        returned_(tables.returned),
        all_splits_(all(tables.max_splits * kPerSplit)),
        choices_against_peek_(all(tables.choices_against_peek)),
        least_contest_(all(tables.dealer_plays_after_bust ? 1 : 0)),
        checks_after_surrender_(everyone_if(tables.dealer_checks_after_surrender)) {}

  static PITBOSS_INLINE State idle() {
    State state;
    state.player = state.doubled = state.dealer = state.upcard = state.first_row = all(0);
    state.first_allowed = state.allowed = state.twin = state.splits_left = state.contested = all(0);
    state.bar = all(kStands);
    for (Lanes& hand : state.earlier) hand = all(hand_code::kAbsent);
    state.taking = state.drawing = state.one_card = no_one();
    return state;
  }
  static PITBOSS_INLINE Mask busy(const State& state) {
    return either(state.taking, state.drawing);
  }

  PITBOSS_INLINE Opening open(const Lanes* cards) const {
    const Lanes player = hands.two_cards(cards[0], cards[2]);
    const Mask natural = hands.is_natural(player);
    const Mask pair = both(cards[0] == cards[2], all_splits_ > all(0));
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
    state.doubled = only(left_alone, state.doubled);
    state.contested = only(left_alone, state.contested);
    state.splits_left = pick(left_alone, state.splits_left, all_splits_);
    // Only the player needs these, and it is known sooner whether the player has finished.
    state.upcard = pick(state.taking, state.upcard, opening.upcard);
    state.first_row = pick(state.taking, state.first_row, opening.row);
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
    const Mask finishes = equal(deciding, rank, all(kStands));
    const Lanes contest = signed_max(state.player, least_contest_);
    state.contested = pick(finishes, signed_max(state.contested, contest), state.contested);
    state.player = signed_min(state.player, rank);
    act(state, rank, finishes);

    if constexpr (kHoleCard) {
      state.drawing = dealer_plays_out(state);
    } else {
      // A natural, or a late surrender, needs the dealer's second card and no more.
      const Mask natural = equal(opens, state.player, all(hand_code::kNatural));
      const Mask checks = both(rank < all(0), checks_after_surrender_);
      state.contested = unless(natural, state.contested);
      state.drawing = either(dealer_plays_out(state), either(natural, checks));
    }
    return playing;
  }

  // Also clears the earlier hands of the lanes that it settles. deal_in() resets the rest.
  PITBOSS_INLINE Results settle(State& state, Mask ended) const {
    const Lanes opponent = hands.against(state.dealer, ended);
    Results results = {all(0), all(0), all(0), all(0), ended, no_one(), no_one()};
    Lanes standing_bets = all(0);
    const Lanes code = unsigned_min(state.player, all(hand_code::kSurrendered));
    const Lanes last = settle_hand(code, state.doubled, opponent, results, standing_bets);
    results.halves_lost = stake_if(loses_half_[last], opponent, all(1));
    results.natural = equal(ended, last, all(finish::kNatural));
    PITBOSS_UNROLL
    for (int i = 0; i < kMaxHands - 1; ++i) {
      Lanes& hand = state.earlier[i];
      // Resplits are rare enough for a branch to pay.
      const Lanes splits_made = all_splits_ - state.splits_left;
      if (i > 0 && !anyone(above(ended, splits_made, all(i * kPerSplit)))) break;
      settle_hand(hand & all(kDoubled - 1), hand, opponent, results, standing_bets);
      hand = pick(ended, all(hand_code::kAbsent), hand);
    }
    if constexpr (!kHoleCard) {
      const Mask dealer_natural = equal(ended, state.dealer, all(-finish::kNatural));
      results.bets = results.bets + only(dealer_natural, returned_[standing_bets]);
    }
    results.bust = both(ended, results.bust);
    return results;
  }

 private:
  static constexpr int kDoubled = 64;
  static constexpr int kAnyChoice = 0xFF;
  // Added to the choices, this makes their rank: it leaves them in order of precedence but for
  // surrender, which overflows. Every other rank is above any hand's code.
  static constexpr int kStands = 0x40;
  static constexpr int kPerSplit = 16;  // more than any pips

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

    const Lanes row = pick(either(opens, card.pips == state.twin), state.first_row, drawn);
    const Lanes allowed = pick(opens, state.first_allowed, state.allowed) & half_[state.upcard];
    return amend(strategy.choices.at(row, column_[state.upcard]), row, state.upcard) & allowed;
  }

  PITBOSS_INLINE void act(State& state, Lanes rank, Mask finishes) const {
    state.taking = rank > state.bar;
    const Mask raises = rank > all(kStands + choice::kHit);
    const Mask splits = rank > all(kStands + choice::kHit + choice::kDouble);
    const Mask next_hand = both(finishes, state.taking);
    const Mask new_hand = either(splits, next_hand);

    static_assert(kMaxHands == 4);
    state.earlier[2] = pick(next_hand, state.earlier[1], state.earlier[2]);
    state.earlier[1] = pick(next_hand, state.earlier[0], state.earlier[1]);
    state.earlier[0] = pick(next_hand, state.player + state.doubled, state.earlier[0]);
    state.splits_left = add_if<-kPerSplit>(splits, state.splits_left);
    state.bar = add_if<1>(next_hand, add_if<-1>(splits, state.bar));

    state.player = pick(new_hand, hands.one_card[pair(state)], state.player);
    state.doubled = unless(new_hand, pick(raises, all(kDoubled), state.doubled));
    state.twin = only(new_hand, unsigned_min(twin_[pair(state)], state.splits_left));
    const Lanes after_hit = unless(raises, only(state.taking, all(choice::kHit)));
    state.allowed = pick(new_hand, after_split_[pair(state)], after_hit);
  }

  static PITBOSS_INLINE Mask dealer_plays_out(const State& state) {
    return except(still_draws(signed_min(state.dealer, state.contested)), state.taking);
  }

  // Adds one hand to the results, and returns its finish.
  PITBOSS_INLINE Lanes settle_hand(Lanes code, Lanes doubled, Lanes opponent, Results& results,
                                   Lanes& standing_bets) const {
    const Lanes finish = negated(hands.player_finish[code]);
    const Lanes stake = add_if<1>(doubled > all(kDoubled - 1), all(1));
    const Verdict verdict = hands.judge(finish, opponent, stake);
    const Mask bust = finish == all(finish::kBust);
    results.bets = results.bets + verdict.bets;
    results.blackjacks = results.blackjacks + verdict.blackjacks;
    results.bust = either(results.bust, bust);
    standing_bets = standing_bets + unless(either(bust, finish == all(finish::kAbsent)), stake);
    return finish;
  }

  SmallLookup after_split_;
  SmallLookup twin_;
  SmallLookup column_;
  SmallLookup half_;
  SmallLookup loses_half_;
  SmallLookup returned_;
  Lanes all_splits_;
  Lanes choices_against_peek_;
  Lanes least_contest_;  // what a bust hand counts for
  Mask checks_after_surrender_;
};
