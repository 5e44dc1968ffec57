// Drives a step: deals each vector of sessions once, and has every candidate play it.
#if defined(PITBOSS_EVALUATOR_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PITBOSS_EVALUATOR_INL
#undef PITBOSS_EVALUATOR_INL
#else
#define PITBOSS_EVALUATOR_INL
#endif

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "core/kernel/evaluator.hpp"
#include "core/kernel/vector/scoreboard-inl.hpp"
#include "core/kernel/vector/tape-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pitboss::HWY_NAMESPACE {

template <class Step>
class alignas(64) VectorEvaluator final : public Evaluator {
 public:
  VectorEvaluator(const Job& job, const JobTables& tables)
      : step_(tables.rules),
        detail_rules_(tables.rules),
        tape_(DealPlan(job.rules.decks), session_layout(job.rules, job.games)),
        job_(job),
        scale_(job.rules),
        grain_(score_grain(job.rules, job.games)),
        small_scores_(most_points(job.rules, job.games) < kSmallScore),
        seats_(tables.charts.size()),
        small_sums_(tables.charts.size()),
        tallies_(tables.charts.size()) {
    strategies_.reserve(tables.charts.size());
    for (const ChartTables& chart : tables.charts) strategies_.emplace_back(chart);
  }

  void play(SessionRange sessions) override {
    for (std::uint64_t first = sessions.begin / kLanes * kLanes; first < sessions.end;
         first += kLanes) {
      const int from = static_cast<int>(std::max(sessions.begin, first) - first);
      const int to = static_cast<int>(std::min(sessions.end, first + kLanes) - first);
      const Mask in_range = except(hn::FirstN(ByteTag(), to), hn::FirstN(ByteTag(), from));
      const int passes = session_layout(job_.rules, job_.games).passes;
      for (int pass = 0; pass < passes; ++pass) {
        play_pass({job_.stream, first, static_cast<std::uint32_t>(pass)}, in_range);
      }
      for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
        tally_sessions(seat, batch_of(first), from, to);
      }
      if (++small_additions_ == kSmallAdditions) absorb_sums();
    }
  }

  void drain_into(std::span<Tally> tallies) override {
    absorb_sums();
    drain(tallies_, tallies);
  }

 private:
  static constexpr int kStride = Play<Step>::kStride;
  static constexpr int kStridesPerByte = INT8_MAX / (2 * Step::kMostBets);
  // Small scores are summed in 64 bits, which vectorises, for as long as their squares fit.
  static constexpr std::int64_t kSmallScore = 1 << 24;
  static constexpr int kSmallAdditions = 1 << 14;

  using Details = RoundDetails<Step::kMostBets == 1>;

  // What a candidate carries from one position to the next.
  struct alignas(kLanes) Progress {
    Play<Step> play;
    Scores recent;
    int strides;  // since `recent` was emptied
  };

  struct alignas(64) Seat {
    Progress progress;
    SessionScores scores;
    Details details;
  };

  void play_pass(const ShoeAddress& first, Mask in_range) {
    constexpr int kWindow = Tape<Step>::kWindow;
    tape_.begin_pass(first);
    for (Seat& seat : seats_) seat.progress.play.begin_pass(in_range);
    for (; tape_.start_limit() > kWindow; tape_.slide()) {
      tape_.extend(step_, kWindow);
      for (std::size_t seat = 0; seat < seats_.size(); ++seat) play_tape(seat, 0);
    }
    // The last rounds run past the limit by different amounts, so deal only as they need it.
    tape_.extend(step_, (tape_.start_limit() / kStride + 1) * kStride);
    for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
      for (int at = 0; !play_tape(seat, at); tape_.extend(step_, at + kStride)) at = tape_.size();
    }
  }

  HWY_INLINE bool play_tape(std::size_t seat, int at) {
    return job_.details ? play_tape<true>(strategies_[seat], seats_[seat], at)
                        : play_tape<false>(strategies_[seat], seats_[seat], at);
  }

  // Plays from position `at` to the end of the tape. True if the pass ended before that.
  template <bool kDetails>
  HWY_NOINLINE bool play_tape(const typename Step::Strategy& strategy, Seat& seat, int at) const {
    Progress now = seat.progress;
    const int size = tape_.size();
    const int start_limit = tape_.start_limit();
    bool pass_over = false;
    while (at < size && !pass_over) {
      const Results results = now.play.play(step_, strategy, tape_.at(at));
      at += kStride;
      now.recent.add(results);
      if constexpr (kDetails) seat.details.add(detail_rules_, results);
      if (HWY_UNLIKELY(++now.strides == kStridesPerByte)) empty_bytes<kDetails>(now, seat);
      pass_over = now.play.close(start_limit - at);
    }
    seat.progress = now;
    return pass_over;
  }

  template <bool kDetails>
  static HWY_INLINE void empty_bytes(Progress& now, Seat& seat) {
    seat.scores.absorb(now.recent);
    if constexpr (kDetails) seat.details.absorb_recent();
    now.strides = 0;
  }

  // Tallies the finished sessions of lanes [from, to).
  void tally_sessions(std::size_t number, int first_batch, int from, int to) {
    Seat& seat = seats_[number];
    Tally& tally = tallies_[number];
    job_.details ? empty_bytes<true>(seat.progress, seat) : empty_bytes<false>(seat.progress, seat);
    const SessionScores& scores = seat.scores;
    if (small_scores_) {
      add_sessions<std::int32_t>(scores, scale_, first_batch, from, to, small_sums_[number]);
    } else {
      add_sessions<std::int64_t>(scores, scale_, first_batch, from, to, tally.batches);
    }
    for (int lane = from; job_.details && lane < to; ++lane) {
      const Winnings won{scores.half_bets[lane], scores.blackjacks[lane]};
      tally.scores.add(floor_div(scale_.points(won), grain_));
    }
    seat.scores = {};
  }

  template <class Score, class Int>
  static HWY_INLINE void add_sessions(const SessionScores& scores, PointScale scale,
                                      int first_batch, int from, int to, BatchSums<Int>& sums) {
    static_assert(kBatches % kLanes == 0);
    for (int lane = from; lane < to; ++lane) {
      const auto points = scale.points<Score>({scores.half_bets[lane], scores.blackjacks[lane]});
      sums.add_session(first_batch + lane, points, Score{scores.rounds[lane]});
    }
  }

  void absorb_sums() {
    for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
      tallies_[seat].batches += std::exchange(small_sums_[seat], {});
      tallies_[seat].rounds += seats_[seat].details.sums(scale_);
      hwy::ZeroBytes<sizeof(Details)>(&seats_[seat].details);
    }
    small_additions_ = 0;
  }

  Step step_;
  DetailRules detail_rules_;
  Tape<Step> tape_;
  Job job_;
  PointScale scale_;
  std::int64_t grain_;
  bool small_scores_;
  int small_additions_ = 0;
  std::vector<typename Step::Strategy> strategies_;
  std::vector<Seat> seats_;
  std::vector<BatchSums<std::int64_t>> small_sums_;
  std::vector<Tally> tallies_;
};

}  // namespace pitboss::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
