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
  std::array<Mask, kStride> opens;  // for each step of the next stride, who is dealt an opening

  PITBOSS_INLINE void begin_pass(Mask playing) {
    state = Step::idle();
    for (Mask& mask : opens) mask = no_one();
    opens[0] = playing;
  }

  // Plays kStride positions.
  PITBOSS_INLINE Results play(const Step& step, const typename Step::Strategy& strategy,
                              const Position<Step>* positions) {
    Mask ended = no_one();
    PITBOSS_UNROLL
    for (int i = 0; i < kStride; ++i) {
      opens[i] = step.step(strategy, state, positions[i].card, positions[i].opening, opens[i]);
      ended = either(ended, opens[i]);
    }
    return step.settle(state, ended);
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
