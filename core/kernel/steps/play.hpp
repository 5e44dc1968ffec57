// One candidate's play, a stride at a time.

// The opening of a round whose first card is at some place, and that opening's last card.
template <class Step>
struct alignas(kLanes) Position {
  typename Step::Dealt card;
  typename Step::Opening opening;
};

// Makes the openings of a job: those that the cards deal, or else the one that it forces.
class Opener {
 public:
  explicit Opener(const Job& job) : forced_(job.opening) {
    for (int i = 0; forced_ && i < kForced; ++i) pips_[i] = pips(job.opening->cards[i]);
  }

  template <class Step>
  PITBOSS_INLINE typename Step::Opening open(const Step& step, const Lanes* cards) const {
    std::array<Lanes, Step::kOpeningCards> hands;
    PITBOSS_UNROLL
    for (int i = 0; i < Step::kOpeningCards; ++i) hands[i] = cards[i];
    if (forced_) {
      PITBOSS_UNROLL
      for (int i = 0; i < kForced; ++i) hands[i] = all(pips_[i]);
    }
    return step.open(hands.data());
  }

 private:
  static constexpr int kForced = 3;

  std::array<int, kForced> pips_{};
  bool forced_;
};

// A round that ends is followed by kStride steps in which its lane only waits for the next opening.
// So one look after each stride finds every finished round exactly once, and settling need not be
// part of the step.
template <class Step>
struct alignas(kLanes) Play {
  static constexpr int kStride = Step::kOpeningCards;

  typename Step::State state;
  Lanes wait;  // steps until the next opening, where no round is in play

  PITBOSS_INLINE void begin_pass(const Step& step) {
    state = step.idle();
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
