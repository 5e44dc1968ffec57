// One candidate's play, a stride at a time.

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

// What every candidate of a job sits at.
template <class Step>
struct Table {
  Table(const Job& job, const typename Step::Tables& tables) : step(tables.rules), opener(job) {}

  Step step;
  Opener opener;
};

// The cards from some place in a pass. Step `at` completes the opening whose first card is
// `pips[at]`, and so `dealt[at]` is that opening's last.
template <class Step>
struct Stretch {
  const Lanes* pips;
  const typename Step::Dealt* dealt;
  // For each step, where enough candidates share them. Otherwise null: one candidate needs only one
  // in each stride.
  const typename Step::Opening* openings;
};

// A stride has a step for each card of an opening. So a lane whose round ends at some step of one
// stride opens the next round at the same step of the next. Between strides, then, each finished
// round can be settled and the next one dealt in, and the steps need do neither.
template <class Step>
struct alignas(kLanes) Play {
  static constexpr int kStride = Step::kOpeningCards;
  using Strategy = typename Step::Strategy;

  typename Step::State state;
  Lanes wait;  // where no round is in play, the step of the next stride at which one opens

  PITBOSS_INLINE void begin_pass(const Step& step) {
    state = step.idle();
    wait = all(0);
  }

  // Plays a stride, and settles the finished rounds of the lanes that count.
  PITBOSS_INLINE Results stride(const Table<Step>& table, const Strategy& strategy,
                                Stretch<Step> cards, Mask counted) {
    const Mask busy = Step::busy(state);
    const Lanes due = pick(busy, all(kStride), wait);
    table.step.deal_in(state, opening_due(table, cards), busy);
    // The same as where `due` is zero, but known sooner.
    const Mask opens_first = except(wait == all(0), busy);
    wait = all(0);
    PITBOSS_UNROLL
    for (int at = 0; at < kStride; ++at) {
      const Mask opens = at == 0 ? opens_first : due == all(at);
      const Mask played = table.step.step(strategy, state, cards.dealt[at], opens);
      if (at > 0) wait = pick(played, all(at), wait);
    }
    return table.step.settle(state, except(counted, Step::busy(state)));
  }

  // Plays the last `steps` at which rounds may open, fewer than a stride. Returns the lanes that
  // have a round to settle, now or once it is over.
  PITBOSS_INLINE Mask last_openings(const Table<Step>& table, const Strategy& strategy,
                                    Stretch<Step> cards, int steps) {
    const Mask busy = Step::busy(state);
    const Lanes due = pick(busy, all(kStride), wait);
    const Mask left_alone = due > all(steps - 1);
    table.step.deal_in(state, opening_due(table, cards), left_alone);
    for (int at = 0; at < steps; ++at) {
      table.step.step(strategy, state, cards.dealt[at], due == all(at));
    }
    return either(busy, due < all(steps));
  }

 private:
  // Each lane's next opening: the one `wait` steps on.
  PITBOSS_INLINE typename Step::Opening opening_due(const Table<Step>& table,
                                                    Stretch<Step> stretch) const {
    if (stretch.openings != nullptr) {
      typename Step::Opening opening = stretch.openings[0];
      PITBOSS_UNROLL
      for (int at = 1; at < kStride; ++at) opening.replace(wait == all(at), stretch.openings[at]);
      return opening;
    }
    // Shifts each lane's cards by its wait: by two places, and then by one.
    static_assert(kStride <= 4);
    const Lanes* pips = stretch.pips;
    const Mask two_on = wait > all(1);
    const Mask one_on = overlap(wait, all(1));
    std::array<Lanes, kStride + 1> cards;
    PITBOSS_UNROLL
    for (int i = 0; i <= kStride; ++i) {
      cards[i] = i + 2 < 2 * kStride - 1 ? pick(two_on, pips[i + 2], pips[i]) : pips[i];
    }
    PITBOSS_UNROLL
    for (int i = 0; i < kStride; ++i) cards[i] = pick(one_on, cards[i + 1], cards[i]);
    return table.opener.open(table.step, cards.data());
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
