// What one thread does, on a processor or a GPU: it deals a session once, and has a few candidates
// play it. Every thread takes one card at each step, so the threads of a warp stay together.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "core/kernel/scalar/lanes.hpp"
#include "core/random/session_cards.hpp"

namespace pitboss::scalar {

// All that the threads of a job share, in one piece that can be copied to a device.
template <class Step>
struct Game : Table<Step> {
  Game(const Job& job, const typename Step::Tables& tables)
      : Table<Step>(job, tables),
        plan(job.deal_plan()),
        layout(session_layout(job.rules, job.games)),
        stream(job.stream),
        scale(job.rules),
        grain(score_grain(job)),
        bets(job.counter ? job.counter->bets : kFlatBets) {}

  DealPlan plan;
  SessionLayout layout;
  Stream stream;
  PointScale scale;
  std::int64_t grain;
  Bets bets;
};

// One of several threads that share a range of sessions. Their number is a multiple of kBatches, so
// each stays in one batch.
struct Share {
  SessionRange sessions;
  std::uint64_t thread = 0;
  std::uint64_t threads = kBatches;
};

// More candidates would share the dealing better, but push each other out of a GPU's cache.
inline constexpr int kSeatsPerThread = 16;

// With one seat the whole state stays in registers; only then can it keep details, or count.
template <class Step, int kSeats, bool kDetails>
class Thread {
  static_assert(kSeats == 1 || !(kDetails || Step::kCounts));

 public:
  PITBOSS_INLINE Thread(const Game<Step>& game, const typename Step::Strategy* strategies,
                        int seats)
      : game_(game), strategies_(strategies), seats_in_use_(seats) {}

  // `sink` takes add_session(seat, session, points, rounds) and, with details, add_score(step of
  // the histogram) and add_rounds(sums); with a count, add_level(level, batch, sums).
  template <class Sink>
  PITBOSS_INLINE void run(const Share& share, Sink& sink) {
    // As a member, this would drag all the others out of a GPU's registers.
    std::array<Seat, kSeats> table;
    Levels levels{};
    const int batch = batch_of(share.sessions.begin + share.thread);
    int passes = 0;
    for (std::uint64_t session = share.sessions.begin + share.thread; session < share.sessions.end;
         session += share.threads) {
      for (int seat = 0; seat < seats(); ++seat) table[seat].scores = {};
      SessionCards cards(game_.plan, game_.layout, game_.stream, session);
      ramp_points_ = 0;
      do {
        play_pass(cards, table, levels);
        if (Step::kCounts && ++passes % RecentCountSums::kMostPasses == 0)
          drain(levels, batch, sink);
      } while (cards.begin_next_pass());

      for (int seat = 0; seat < seats(); ++seat) {
        const Scores& scores = table[seat].scores;
        const std::int64_t points =
            Step::kCounts ? ramp_points_
                          : game_.scale.points(Winnings{scores.half_bets, scores.blackjacks});
        sink.add_session(seat, session, points, std::int64_t{scores.rounds});
        if constexpr (kDetails) sink.add_score(floor_div(points, game_.grain));
      }
      // One session's sums fit in 64 bits; those of many might not.
      if constexpr (kDetails) {
        if (rounds_.points_squared > INT64_MAX / 2) sink.add_rounds(std::exchange(rounds_, {}));
      }
    }
    if constexpr (kDetails) sink.add_rounds(rounds_);
    drain(levels, batch, sink);
  }

 private:
  static constexpr int kStride = Play<Step>::kStride;
  static constexpr int kLead = kStride - 1;
  // The steps that are dealt at once, and held in registers while each seat plays them.
  static constexpr int kWindow = kStride * (kSeats == 1 ? 1 : Step::kMostBets == 1 ? 3 : 2);
  struct Window {
    std::array<Lanes, kLead + kWindow> pips;
    std::array<typename Step::Dealt, kWindow> dealt;
    std::array<typename Step::Opening, kWindow> openings;  // only for several seats
  };

  using Levels = std::array<RecentCountSums, Step::kCounts ? CountLevels::kCount : 0>;

  struct Seat {
    Play<Step> play;
    Scores scores;
    bool over;  // its pass
  };

  constexpr int seats() const { return kSeats == 1 ? 1 : signed_min(seats_in_use_, kSeats); }

  template <class Sink>
  static PITBOSS_INLINE void drain(Levels& levels, int batch, Sink& sink) {
    if constexpr (Step::kCounts) {
      PITBOSS_KEEP_LOOP
      for (int level = 0; level < CountLevels::kCount; ++level) {
        sink.add_level(level, batch, std::exchange(levels[level], {}).widened());
      }
    }
  }

  // Shifts cards in at the top, four bits each. One loop keeps the generator's code in one place.
  static PITBOSS_INLINE void deal(SessionCards& cards, int count, std::uint64_t& latest) {
    PITBOSS_KEEP_LOOP
    for (int i = 0; i < count; ++i) latest = latest >> 4 | std::uint64_t(pips(cards.draw())) << 60;
  }

  PITBOSS_INLINE Window open_window(std::uint64_t latest, typename Step::Memory& memory,
                                    bool first) const {
    constexpr int kHeld = kLead + kWindow;
    static_assert(kHeld <= 16);
    Window window;
    PITBOSS_UNROLL
    for (int i = 0; i < kHeld; ++i) {
      window.pips[i] = static_cast<int>(latest >> 4 * (16 - kHeld + i) & 15);
    }
    if (Step::kCounts && first) {
      PITBOSS_UNROLL
      for (int i = 0; i < kLead; ++i) game_.step.see(memory, window.pips[i]);
    }
    PITBOSS_UNROLL
    for (int i = 0; i < kWindow; ++i) {
      window.dealt[i] = game_.step.see(memory, window.pips[i + kLead]);
      if constexpr (kSeats > 1) window.openings[i] = game_.opener.open(game_.step, &window.pips[i]);
    }
    return window;
  }

  PITBOSS_INLINE void play_pass(SessionCards& cards, std::array<Seat, kSeats>& table,
                                Levels& levels) {
    for (int seat = 0; seat < seats(); ++seat) {
      table[seat].play.begin_pass(game_.step);
      table[seat].over = false;
    }
    typename Step::Memory memory = game_.step.fresh_shoe();
    std::uint64_t latest = 0;
    int count = kLead + kWindow;
    int start_limit = game_.layout.start_limit;
    for (bool over = false; !over; start_limit -= kWindow, count = kWindow) {
      deal(cards, count, latest);
      const Window window = open_window(latest, memory, count > kWindow);
      over = true;
      PITBOSS_KEEP_LOOP
      for (int seat = 0; seat < seats(); ++seat) {
        over = both(over, play_window(strategies_[seat], table[seat], window, start_limit, levels));
      }
    }
  }

  // True if the seat's pass is over.
  PITBOSS_INLINE bool play_window(const typename Step::Strategy& strategy, Seat& saved,
                                  const Window& window, int start_limit, Levels& levels) {
    if (saved.over) return true;
    Seat seat = saved;
    PITBOSS_UNROLL
    for (int at = 0; at < kWindow; at += kStride) {
      const Stretch<Step> cards = {&window.pips[at], &window.dealt[at],
                                   kSeats > 1 ? &window.openings[at] : nullptr};
      const Results results = seat.play.stride(game_, strategy, cards, true);
      seat.scores.add(results);
      const int points =
          game_.scale.template points<int>({results.half_bets(), results.blackjacks});
      if constexpr (kDetails) rounds_.add_round(points, results.bust, results.natural);
      if constexpr (Step::kCounts) {
        if (results.ended) levels[results.level] += RecentCountSums::of_round(points);
        ramp_points_ += points * game_.bets[results.level];
      }
      // A lane that is still in a round cannot begin another within the next stride.
      seat.over = except(at + kStride + seat.play.wait >= start_limit, Step::busy(seat.play.state));
      if (seat.over) break;
    }
    saved = seat;
    return seat.over;
  }

  const Game<Step>& game_;
  const typename Step::Strategy* strategies_;
  int seats_in_use_;
  RoundSums<std::int64_t> rounds_;
  std::int64_t ramp_points_ = 0;  // of this session
};

// Divides a job's candidates into groups that one thread plays together.
class Seating {
 public:
  constexpr explicit Seating(const Job& job)
      : candidates_(static_cast<int>(job.candidates.size())),
        groups_(job.details || job.counter ? candidates_
                                           : (candidates_ + kSeatsPerThread - 1) / kSeatsPerThread),
        details_(job.details) {}

  constexpr int groups() const { return groups_; }
  constexpr int first(int group) const {
    return static_cast<int>(std::int64_t{candidates_} * group / groups_);
  }
  constexpr int size(int group) const { return first(group + 1) - first(group); }

  // Calls `use.operator()<kSeats, kDetails>()` with the Thread parameters that suit these groups.
  template <class Step, class Use>
  void with_thread_kind(Use use) const {
    if (details_) return use.template operator()<1, true>();
    if (candidates_ == 1) return use.template operator()<1, false>();
    use.template operator()<(Step::kCounts ? 1 : kSeatsPerThread), false>();
  }

 private:
  int candidates_;
  int groups_;
  bool details_;
};

}  // namespace pitboss::scalar
