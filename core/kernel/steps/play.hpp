// One candidate's play, a stride at a time.

// The opening of a round whose first card is at some place, and that opening's last card.
template <class Step>
struct alignas(kLanes) Position {
  LaneCard card;
  typename Step::Opening opening;
};

// A round that ends is followed by kStride steps in which its lane only waits for the next opening.
// So one look after each stride finds every finished round exactly once, and settling need not be
// part of the step.
template <class Step>
struct alignas(kLanes) Play {
  static constexpr int kStride = Step::kOpeningCards;

  typename Step::State state;
  Lanes wait;  // steps until the next opening, where no round is in play

  PITBOSS_INLINE void begin_pass() {
    state = Step::idle();
    wait = all(0);
  }

  // Returns the lanes that it deals an opening.
  PITBOSS_INLINE Mask advance(const Step& step, const typename Step::Strategy& strategy,
                              const Position<Step>& position) {
    const Mask opens = wait == all(0);
    const Mask played = step.step(strategy, state, position.card, position.opening, opens);
    wait = pick(played, all(kStride - 1), wait - all(1));
    return opens;
  }

  // Plays kStride positions, and settles the finished rounds of the lanes that count.
  PITBOSS_INLINE Results stride(const Step& step, const typename Step::Strategy& strategy,
                                const Position<Step>* positions, Mask counted) {
    PITBOSS_UNROLL
    for (int i = 0; i < kStride; ++i) advance(step, strategy, positions[i]);
    return step.settle(state, except(counted, Step::busy(state)));
  }
};

// Each lane's winnings.
struct alignas(kLanes) Scores {
  Lanes half_bets;
  Lanes blackjacks;
  Lanes rounds;

  PITBOSS_INLINE void add(const Results& results) {
    half_bets = half_bets + results.half_bets();
    blackjacks = blackjacks + results.blackjacks;
    rounds = add_if<1>(results.ended, rounds);
  }
};
