// Evaluates many candidates that only hit and stand. Their rounds are worked out once, and each
// candidate only goes from one outcome to the next.

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "core/kernel/evaluator.hpp"

HWY_BEFORE_NAMESPACE();
namespace pitboss::HWY_NAMESPACE {

class alignas(64) SharingEvaluator final : public Evaluator {
 public:
  SharingEvaluator(const Job& job, const JobTables& tables, const SharingPlan& plan)
      : outcomes_(job, tables, plan),
        half_bets_(by_result({-2, 0, 2, 0})),
        blackjacks_(by_result({0, 0, 0, 1})),
        rounds_(by_result({1, 1, 1, 1})),
        layout_(session_layout(job.rules, job.games)),
        tallies_(job),
        seats_(plan.candidates.size()),
        scores_(plan.candidates.size()) {
    // Some of Highway's vectors have constructors that leave them unset.
    std::memset(static_cast<void*>(seats_.data()), 0, seats_.size() * sizeof(Seat));
    for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
      const auto [sooner, later] = plan.candidates[seat];
      seats_[seat].path = {outcomes_.line(sooner), outcomes_.line(later)};
    }
  }

  void play(SessionRange sessions) override {
    for_each_vector(sessions, [&](const SessionVector& vector) {
      layout_.start_limit == 1 ? play_single_rounds(vector.first) : play_shoes(vector.first);
      tally(vector);
    });
  }

  void drain_into(std::span<Tally> tallies) override { tallies_.drain_into(tallies); }

 private:
  static constexpr int kStride = HitStandStep<true>::kOpeningCards;
  static constexpr int kLooksPerByte = INT8_MAX / 2;

  static_assert(Outcomes::kPlaces % kStride == 0 && Outcomes::kPlaces <= kLooksPerByte);

  // A seat's outcome gains kPerCard at each place: a win of five cards is -6, -2, 2, 6 and 10. It
  // spends its last stride from kEnding up, so a look after each stride scores it exactly once.
  // From kOver up, the next place begins a new round.
  static constexpr int kEnding = -outcome::kPerCard;
  static constexpr int kOver = kEnding + (kStride - 1) * outcome::kPerCard;

  // A candidate's two lines.
  struct Path {
    const Lanes* sooner;
    const Lanes* later;

    HWY_INLINE Lanes outcome_at(int place) const {
      return outcome::overlay(sooner[place], later[place]);
    }
    HWY_INLINE Lanes follow(Lanes last, int place) const {
      return pick(last > all(kOver - 1), outcome_at(place), last + all(outcome::kPerCard));
    }
  };

  struct alignas(kLanes) Seat {
    Lanes outcome;
    Scores recent;
    Path path;
  };

  // By an outcome of the last stride, less kEnding.
  static SmallLookup by_result(const std::array<std::int8_t, outcome::results>& values) {
    SmallTable table;
    for (std::size_t at = 0; at < table.size(); ++at) table[at] = values[at % values.size()];
    return SmallLookup(table);
  }

  // Each pass is one place, so a window holds many.
  void play_single_rounds(std::uint64_t first) {
    for (int pass = 0; pass < layout_.passes;) {
      int places = 0;
      for (; places < Outcomes::kPlaces && pass < layout_.passes; ++places) {
        outcomes_.begin_pass(first, pass++);
        outcomes_.find(1, places);
      }
      outcomes_.overlay(places);
      make_room(places);
      add_every_outcome(places);
    }
  }

  void play_shoes(std::uint64_t first) {
    for (int pass = 0; pass < layout_.passes; ++pass) {
      outcomes_.begin_pass(first, pass);
      for (Seat& seat : seats_) seat.outcome = all(kOver);
      int places = 0;
      for (int left = layout_.start_limit; left > 0; left -= places) {
        places = std::min(left, Outcomes::kPlaces);
        outcomes_.find(places, 0);
        outcomes_.overlay(places);
        make_room(places / kStride + 1);
        follow_strides(places / kStride * kStride);
      }
      end_pass(places / kStride * kStride, places);
    }
  }

  void make_room(int looks) {
    looks_ += looks;
    if (looks_ <= kLooksPerByte) return;
    for (std::size_t seat = 0; seat < seats_.size(); ++seat) empty_bytes(seat, scores_[seat]);
    looks_ = looks;
    emptied_ = true;
  }

  HWY_INLINE void empty_bytes(std::size_t seat, SessionScores& scores) {
    emptied_ ? scores.absorb(seats_[seat].recent) : scores.begin_with(seats_[seat].recent);
  }

  HWY_NOINLINE void tally(const SessionVector& sessions) {
    for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
      // Short sessions all use the first, which stays in the cache.
      SessionScores& scores = scores_[emptied_ ? seat : 0];
      empty_bytes(seat, scores);
      tallies_.add(seat, sessions, scores);
    }
    tallies_.end_vector();
    looks_ = 0;
    emptied_ = false;
  }

  // Adds nothing where the index is -1.
  HWY_INLINE void add(Lanes index, Scores& scores) const {
    scores.half_bets = scores.half_bets + half_bets_[index];
    scores.blackjacks = scores.blackjacks + blackjacks_[index];
    scores.rounds = scores.rounds + rounds_[index];
  }

  static HWY_INLINE Lanes result_of(Lanes ending) { return ending & all(outcome::results - 1); }

  HWY_NOINLINE void add_every_outcome(int places) {
    for (Seat& seat : seats_) {
      const Path path = seat.path;
      Scores recent = seat.recent;
      for (int place = 0; place < places; ++place) add(result_of(path.outcome_at(place)), recent);
      seat.recent = recent;
    }
  }

  HWY_NOINLINE void follow_strides(int places) {
    constexpr int kAtOnce = 4;
    std::size_t seat = 0;
    for (; seat + kAtOnce <= seats_.size(); seat += kAtOnce) {
      follow_together<kAtOnce>(&seats_[seat], places);
    }
    for (; seat < seats_.size(); ++seat) follow_together<1>(&seats_[seat], places);
  }

  // Each outcome waits for the last, so one seat alone would leave the processor idle.
  template <int kSeats>
  HWY_INLINE void follow_together(Seat* stored, int places) const {
    std::array<Seat, kSeats> seats;
    PITBOSS_UNROLL
    for (int i = 0; i < kSeats; ++i) seats[i] = stored[i];
    for (int place = 0; place < places; place += kStride) {
      PITBOSS_UNROLL
      for (auto& [last, recent, path] : seats) {
        PITBOSS_UNROLL
        for (int at = 0; at < kStride; ++at) last = path.follow(last, place + at);
        add(signed_max(last - all(kEnding), all(-1)), recent);
      }
    }
    PITBOSS_UNROLL
    for (int i = 0; i < kSeats; ++i) stored[i] = seats[i];
  }

  // Follows the last places, fewer than a stride, and adds the rounds that no look has found.
  void end_pass(int from, int to) {
    for (Seat& seat : seats_) {
      Lanes last = seat.outcome;
      for (int place = from; place < to; ++place) last = seat.path.follow(last, place);
      const Mask unseen = last < all(kEnding + (to - from) * outcome::kPerCard);
      add(pick(unseen, result_of(last), all(-1)), seat.recent);
    }
  }

  Outcomes outcomes_;
  SmallLookup half_bets_;
  SmallLookup blackjacks_;
  SmallLookup rounds_;
  SessionLayout layout_;
  SessionTallies tallies_;
  int looks_ = 0;         // at the most, since the seats' recent scores were emptied
  bool emptied_ = false;  // yet, in these sessions
  std::vector<Seat> seats_;
  std::vector<SessionScores> scores_;
};

}  // namespace pitboss::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
