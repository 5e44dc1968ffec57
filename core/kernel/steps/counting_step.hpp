// The casino step, for a player who counts. It plays for one unit, and says at which level of the
// count each round was bet.

template <bool kHoleCard>
class CountingStep {
  using Casino = CasinoStep<kHoleCard>;

 public:
  static constexpr int kOpeningCards = Casino::kOpeningCards;
  static constexpr int kMostBets = Casino::kMostBets + 1;
  static constexpr bool kCounts = true;

  using Tables = CountingTables;
  using Opening = typename Casino::Opening;

  // The count of all that has been dealt, hole cards too. It is the same for every candidate.
  struct alignas(kLanes) Memory {
    RunningCount running;
    int left;  // cards in the shoe
  };

  struct alignas(kLanes) Dealt {
    LaneCard card;
    Lanes tag;
    Lanes level;      // with this card and all before it seen
    Reading reading;  // the same count, ready for a hole card to be taken out of it
    bool new_shoe;
  };

  struct alignas(kLanes) State {
    typename Casino::State round;
    Lanes hole_tag;
    Lanes level;       // of this round's bet
    Lanes next_level;  // as the last card that this lane played left it
    Mask insured;
  };

  struct Strategy {
    explicit Strategy(const IndexTables& tables) : lowest(tables.lowest), changes(tables.changes) {}

    typename Casino::Strategy lowest;
    ChangeTable changes;
  };

  explicit CountingStep(const CountingTables::Shared& tables)
      : casino_(tables),
        reader_(tables.count),
        tag_(tables.count.tag),
        insure_above_(tables.count.insure_above),
        shoe_cards_(tables.count.fresh_shoe.unseen()),
        first_level_(tables.count.levels.level_of(tables.count.fresh_shoe.value())),
        plays_by_count_(tables.count.plays_by_count),
        tallies_first_decision_(tables.count.tallies_first_decision) {}

  PITBOSS_INLINE Memory fresh_shoe() const { return {reader_.start(), shoe_cards_}; }

  PITBOSS_INLINE Dealt see(Memory& memory, Lanes pips) const {
    Dealt dealt;
    dealt.new_shoe = memory.left == 0;
    if (dealt.new_shoe) memory = fresh_shoe();
    --memory.left;
    dealt.card = casino_.hands.card(pips);
    dealt.tag = tag_[pips];
    memory.running = CountReader::add(memory.running, dealt.tag);
    dealt.level = reader_.level(memory.running, memory.left);
    dealt.reading = reader_.read(memory.running, memory.left);
    return dealt;
  }

  PITBOSS_INLINE Opening open(const Lanes* cards) const { return casino_.open(cards); }

  PITBOSS_INLINE State idle() const {
    return {Casino::idle(), all(kTagBias), all(0), all(first_level_), no_one()};
  }
  static PITBOSS_INLINE Mask busy(const State& state) { return Casino::busy(state.round); }

  PITBOSS_INLINE void deal_in(State& state, const Opening& opening, Mask left_alone) const {
    casino_.deal_in(state.round, opening, left_alone);
    state.level = pick(left_alone, state.level, state.next_level);
  }

  PITBOSS_INLINE Mask step(const Strategy& strategy, State& state, const Dealt& dealt,
                           Mask opens) const {
    Lanes level = dealt.level;
    if (plays_by_count_) {
      if constexpr (kHoleCard) {
        // A hole card from the last shoe is no part of this one's count.
        if (dealt.new_shoe) state.hole_tag = all(kTagBias);
        state.hole_tag = pick(opens, dealt.tag, state.hole_tag);
        level = reader_.level_without(dealt.reading, state.hole_tag);
      }
      state.insured = either(state.insured, above(opens, level, insure_above_[state.round.upcard]));
    }
    const Mask playing = casino_.step(strategy.lowest, state.round, dealt.card, opens,
                                      ByCount{strategy.changes, level});
    if constexpr (!kHoleCard) {
      // Insurance needs the dealer's second card, whatever became of the hands.
      const Mask unsettled = except(both(state.insured, state.round.one_card), state.round.taking);
      state.round.drawing = either(state.round.drawing, unsettled);
    }
    if (tallies_first_decision_) state.level = pick(opens, level, state.level);
    state.next_level = pick(playing, dealt.level, state.next_level);
    return playing;
  }

  PITBOSS_INLINE Results settle(State& state, Mask ended) const {
    const Mask insured = both(state.insured, ended);
    const Mask wins = both(insured, state.round.dealer == all(-finish::kNatural));
    const Mask loses = except(insured, wins);
    state.insured = except(state.insured, ended);

    Results results = casino_.settle(state.round, ended);
    const Lanes lost_half = only(loses, all(1));
    results.bets = add_if<1>(wins, results.bets) - (results.halves_lost & lost_half);
    results.halves_lost = results.halves_lost ^ lost_half;
    results.level = state.level;
    return results;
  }

 private:
  // Turns a cell's choices at the lowest count into those at this level.
  struct ByCount {
    const ChangeTable& changes;
    Lanes level;

    PITBOSS_INLINE Lanes operator()(Lanes choices, Lanes row, Lanes upcard) const {
      return changes.amend(choices, row, upcard, level);
    }
  };

  Casino casino_;
  CountReader reader_;
  SmallLookup tag_;
  SmallLookup insure_above_;
  int shoe_cards_;
  int first_level_;
  bool plays_by_count_;
  bool tallies_first_decision_;
};
