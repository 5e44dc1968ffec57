// The step for strategies that only hit and stand, against a dealer with a hole card.

template <bool kSeesUpcard>
class HitStandStep : public FlatStep {
  // Holds the upcard only for strategies that look at it.
  struct NoUpcard {};
  using SeenUpcard = std::conditional_t<kSeesUpcard, Lanes, NoUpcard>;

 public:
  static constexpr int kOpeningCards = 4;
  static constexpr int kMostBets = 1;

  // The hands of a round, as its opening cards deal them.
  struct alignas(kLanes) Opening {
    Lanes player;
    Lanes dealer;
    [[no_unique_address]] SeenUpcard upcard;

    PITBOSS_INLINE void replace(Mask where, const Opening& other) {
      player = pick(where, other.player, player);
      dealer = pick(where, other.dealer, dealer);
      if constexpr (kSeesUpcard) upcard = pick(where, other.upcard, upcard);
    }
  };

  // A hand is its code while it draws, and then its negated finish.
  struct alignas(kLanes) State {
    Lanes player;
    Lanes dealer;
    Mask hitting;  // the next card is the player's
    Mask drawing;  // the next card is the dealer's
    [[no_unique_address]] SeenUpcard upcard;
  };

  struct Strategy {
    explicit Strategy(const ChartTables& tables)
        : blind(tables.blind), hits{HandLookup(tables.hits[0]), HandLookup(tables.hits[1])} {}

    HandLookup blind;
    std::array<HandLookup, 2> hits;
  };

  explicit HitStandStep(const RuleTables& tables)
      : FlatStep(tables),
        upcard_bit_{SmallLookup(tables.upcard_bit[0]), SmallLookup(tables.upcard_bit[1])},
        dealer_plays_below_(
            all(tables.dealer_plays_after_bust ? finish::kBust + 1 : finish::kBust)) {}

  static PITBOSS_INLINE State idle() { return {all(0), all(0), no_one(), no_one(), SeenUpcard()}; }
  static PITBOSS_INLINE Mask busy(const State& state) {
    return either(state.hitting, state.drawing);
  }

  PITBOSS_INLINE Opening open(const Lanes* cards) const {
    const Lanes player = hands.two_cards(cards[0], cards[2]);
    const Lanes dealer = hands.two_cards(cards[1], cards[3]);
    const Mask player_natural = hands.is_natural(player);
    const Mask dealer_natural = hands.is_natural(dealer);
    // A natural leaves neither side drawing. Against the dealer's, any finished hand loses alike.
    const Lanes finished = all(hand_code::of(hard_total(kTwentyOne)));
    Opening opening;
    opening.player =
        pick(player_natural, all(hand_code::kNatural), pick(dealer_natural, finished, player));
    opening.dealer =
        pick(dealer_natural, all(-finish::kNatural), unless(player_natural, hands.dealer[dealer]));
    if constexpr (kSeesUpcard) opening.upcard = cards[1];
    return opening;
  }

  // Gives the lanes that are not `left_alone` their next hands, to lie until they open.
  PITBOSS_INLINE void deal_in(State& state, const Opening& opening, Mask left_alone) const {
    state.player = pick(left_alone, state.player, opening.player);
    state.dealer = pick(left_alone, state.dealer, opening.dealer);
    if constexpr (kSeesUpcard) state.upcard = pick(left_alone, state.upcard, opening.upcard);
  }

  // Gives every lane one card. `opens` marks those for which it completes the opening deal.
  // Returns the lanes that have a round in play.
  PITBOSS_INLINE Mask step(const Strategy& strategy, State& state, const LaneCard& card,
                           Mask opens) const {
    const Mask deciding = either(opens, state.hitting);
    const Mask playing = either(deciding, state.drawing);

    const Lanes hand = pick(opens, state.player, draw(state.player, card));
    state.player = pick(deciding, decide(strategy, hand, state), state.player);
    state.hitting = still_draws(deciding, state.player);
    give_to_dealer(state, card);
    return playing;
  }

  // Whether the dealer wants a card, which is only once the player has finished.
  PITBOSS_INLINE Mask dealer_draws(const State& state) const {
    return still_draws(state.player < dealer_plays_below_, state.dealer);
  }

  PITBOSS_INLINE void give_to_dealer(State& state, const LaneCard& card) const {
    state.dealer = pick(state.drawing, hands.dealer[draw(state.dealer, card)], state.dealer);
    state.drawing = dealer_draws(state);
  }

  PITBOSS_INLINE Results settle(State& state, Mask ended) const {
    const Lanes finish = negated(state.player);
    const Verdict verdict = hands.judge(finish, hands.against(state.dealer, ended), all(1));
    return {.bets = verdict.bets,
            .blackjacks = verdict.blackjacks,
            .halves_lost = all(0),
            .level = all(0),
            .ended = ended,
            .bust = equal(ended, finish, all(finish::kBust)),
            .natural = equal(ended, finish, all(finish::kNatural))};
  }

 private:
  PITBOSS_INLINE Lanes decide(const Strategy& strategy, Lanes hand, const State& state) const {
    if constexpr (kSeesUpcard) {
      const Lanes hit_bits = (strategy.hits[0][hand] & upcard_bit_[0][state.upcard]) |
                             (strategy.hits[1][hand] & upcard_bit_[1][state.upcard]);
      return pick(hit_bits == all(0), hands.player_finish[hand], hands.folded[hand]);
    } else {
      return strategy.blind[hand];
    }
  }

  std::array<SmallLookup, 2> upcard_bit_;
  Lanes dealer_plays_below_;  // the dealer plays out against a player's byte below this
};
