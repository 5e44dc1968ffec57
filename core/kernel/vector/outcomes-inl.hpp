// Works out, for each place in the shoe, how a round that began there would end for each line of a
// SharingPlan.

#include <algorithm>
#include <array>
#include <vector>

HWY_BEFORE_NAMESPACE();
namespace pitboss::HWY_NAMESPACE {

// An outcome is one negative byte: its result in the two low bits, less kPerCard for each card
// drawn and once more. A round draws at most 29. Zero is no outcome.
namespace outcome {
enum Result { loss, push, win, blackjack, results };
inline constexpr int kPerCard = results;

HWY_INLINE Lanes overlay(Lanes sooner, Lanes later) { return if_negative(sooner, sooner, later); }
}  // namespace outcome

class alignas(kLanes) Outcomes {
 public:
  // In a line. The twenty or so lines that neighbouring candidates use then fit the cache.
  static constexpr int kPlaces = kLanes > 32 ? 24 : 48;

  Outcomes(const Job& job, const JobTables& tables, const SharingPlan& plan)
      : table_(job, tables),
        tape_(job, true),
        keenest_(plan.keenest),
        overlays_(plan.overlays),
        lines_(plan.lines()) {
    for (const auto& [stands, upcards] : plan.parts) {
      parts_.push_back({HandLookup(stands), SmallLookup(upcards)});
    }
  }

  const Lanes* line(int number) const { return lines_[number].places.data(); }
  int start_limit() const { return tape_.start_limit(); }
  void begin_pass(std::uint64_t first_session, int pass) { tape_.begin_pass(first_session, pass); }

  // Moves on by `count` places of the pass, and puts their outcomes in the parts' lines from `to`.
  HWY_NOINLINE void find(int count, int to) {
    tape_.extend(table_, count + kUsualCards);
    for (int at = 0; at < count; ++at) choose_stops(find_stops(at), at, to + at);
    if (count < start_limit()) tape_.slide(count);
  }

  // Fills the first places of the other lines.
  HWY_NOINLINE void overlay(int count) {
    Line* next = lines_.data() + SharingPlan::kPartsPerByte * parts_.size();
    for (const auto& [sooner, later] : overlays_) {
      const Lanes* first = line(sooner);
      const Lanes* second = line(later);
      for (int at = 0; at < count; ++at) next->places[at] = outcome::overlay(first[at], second[at]);
      ++next;
    }
  }

 private:
  using Step = HitStandStep<true>;

  // After so few hits, some lane's dealer nearly always needs so many cards. Not asking saves
  // mispredicted branches.
  static constexpr int kUsualHits = kLanes > 32 ? 3 : 2;
  static constexpr int kUsualDraws = kLanes > 32 ? 4 : 3;
  static constexpr int kUsualCards = kUsualHits + kUsualDraws;

  struct alignas(kLanes) Line {
    std::array<Lanes, kPlaces> places;
  };

  struct Parts {
    HandLookup stands;
    SmallLookup upcards;
  };

  // What standing after some number of hits comes to.
  struct alignas(kLanes) Stop {
    Lanes hand;  // bust where no candidate comes this far
    Lanes outcome;
  };

  HWY_INLINE const LaneCard& card(int step) {
    tape_.extend(table_, step + 1);
    return *tape_.at(step).dealt;
  }

  // Hits for as long as any candidate would. Returns the most hits.
  HWY_INLINE int find_stops(int at) {
    const Step::Opening& opening = *tape_.at(at).openings;
    Lanes hand = opening.player;
    for (int hits = 0;; ++hits) {
      stops_[hits] = {hand, stand(opening, hand, at, hits)};
      const Lanes kept = keenest_[hand];
      const Mask hitting = still_draws(kept);
      if (!anyone(hitting)) return hits;
      hand = only(hitting, signed_max(draw(kept, card(at + hits + 1)), all(hand_code::kBust)));
    }
  }

  HWY_INLINE Lanes stand(const Step::Opening& opening, Lanes hand, int at, int hits) {
    const Step& step = table_.step;
    Step::State state = Step::idle();
    state.player = step.hands.player_finish[hand];
    state.dealer = opening.dealer;
    state.drawing = step.dealer_draws(state);
    Lanes cards = all(-1 - hits);
    int last = at + hits;
    if (hits <= kUsualHits) {
      PITBOSS_UNROLL
      for (int draws = 0; draws < kUsualDraws; ++draws) {
        cards = add_if<-1>(state.drawing, cards);
        step.give_to_dealer(state, *tape_.at(++last).dealt);
      }
    }
    while (anyone(state.drawing)) {
      cards = add_if<-1>(state.drawing, cards);
      step.give_to_dealer(state, card(++last));
    }
    const Results won = step.settle(state, everyone_if(true));
    static_assert(outcome::kPerCard == 4 && outcome::blackjack == outcome::push + 2);
    const Lanes half = cards + cards + won.blackjacks;
    return half + half + won.bets + all(outcome::push);
  }

  // Each part takes the first stop at which it stands.
  HWY_INLINE void choose_stops(int most_hits, int at, int to) {
    const Lanes upcard = tape_.at(at).openings->upcard;
    Line* line = lines_.data();
    for (const Parts& parts : parts_) {
      const Lanes concerned = parts.upcards[upcard];
      std::array<Lanes, SharingPlan::kPartsPerByte> found;
      PITBOSS_UNROLL
      for (Lanes& lanes : found) lanes = all(0);
      for (int hits = most_hits; hits >= 0; --hits) {
        Lanes stands = parts.stands[stops_[hits].hand] & concerned;
        PITBOSS_UNROLL
        for (Lanes& lanes : found) {
          lanes = if_negative(stands, stops_[hits].outcome, lanes);
          stands = stands + stands;
        }
      }
      PITBOSS_UNROLL
      for (const Lanes& lanes : found) line++->places[to] = lanes;
    }
  }

  Table<Step> table_;
  Tape<Step> tape_;
  HandLookup keenest_;
  std::array<Stop, kTwentyOne> stops_;
  std::vector<Parts> parts_;
  std::vector<SharingPlan::Overlay> overlays_;
  std::vector<Line> lines_;
};

}  // namespace pitboss::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
