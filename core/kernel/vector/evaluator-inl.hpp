// Drives a step: deals each vector of sessions once, and has every candidate play it.

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>
#include <vector>

#include "core/kernel/evaluator.hpp"

HWY_BEFORE_NAMESPACE();
namespace pitboss::HWY_NAMESPACE {

template <class Step>
class alignas(64) VectorEvaluator final : public Evaluator {
 public:
  VectorEvaluator(const Job& job, const typename Step::Tables& tables)
      : step_(tables.rules),
        detail_rules_(tables.rules),
        result_codes_(PointScale(job.rules)),
        tape_(job),
        in_range_(no_one()),
        job_(job),
        scale_(job.rules),
        grain_(score_grain(job)),
        small_scores_(most_points(job) < kSmallScore),
        seats_(tables.charts.size()),
        boards_(Step::kCounts ? tables.charts.size() : 0),
        small_sums_(tables.charts.size()),
        tallies_(tables.charts.size()) {
    // Some of Highway's vectors have constructors that leave them unset.
    std::memset(static_cast<void*>(seats_.data()), 0, seats_.size() * sizeof(Seat));
    for (std::size_t seat = 0; seat < boards_.size(); ++seat) seats_[seat].board = &boards_[seat];
    strategies_.reserve(tables.charts.size());
    for (const auto& chart : tables.charts) strategies_.emplace_back(chart);
  }

  void play(SessionRange sessions) override {
    for (std::uint64_t first = sessions.begin / kLanes * kLanes; first < sessions.end;
         first += kLanes) {
      const int from = static_cast<int>(std::max(sessions.begin, first) - first);
      const int to = static_cast<int>(std::min(sessions.end, first + kLanes) - first);
      in_range_ = except(hn::FirstN(ByteTag(), to), hn::FirstN(ByteTag(), from));
      first_batch_ = batch_of(first);
      const int passes = session_layout(job_.rules, job_.games).passes;
      for (int pass = 0; pass < passes; ++pass) {
        const ShoeAddress shoe{job_.stream, first, static_cast<std::uint32_t>(pass)};
        job_.details ? play_pass<true>(shoe) : play_pass<false>(shoe);
        if constexpr (Step::kCounts) end_counted_pass();
      }
      for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
        tally_sessions(seat, from, to);
      }
      if (++small_additions_ == kSmallAdditions) absorb_sums();
    }
  }

  void drain_into(std::span<Tally> tallies) override {
    absorb_sums();
    drain_boards();
    if (job_.details) {
      for (Tally& tally : tallies_) tally.rounds.points_squared += tally.by_count.points_squared();
    }
    drain(tallies_, tallies);
  }

 private:
  static constexpr int kStride = Play<Step>::kStride;
  static constexpr int kLooksPerByte = INT8_MAX / (2 * Step::kMostBets);
  // Small scores are summed in 64 bits, which vectorises, for as long as their squares fit.
  static constexpr std::int64_t kSmallScore = 1 << 24;
  static constexpr int kSmallAdditions = 1 << 14;

  // Positions to deal past the start limit at first, and at a time after that.
  static constexpr int kUsualOverrun = 6;
  static constexpr int kFurtherOverrun = 3;

  using Strategy = typename Step::Strategy;
  using Details = RoundDetails<Step::kMostBets == 1, Step::kCounts>;

  // What a candidate carries from one position to the next.
  struct alignas(kLanes) Progress {
    Play<Step> play;
    Scores recent;
    int looks;  // since `recent` was emptied
  };

  struct alignas(64) Seat {
    Progress progress;
    SessionScores scores;
    Details details;
    CountBoard* board;
  };

  template <bool kDetails>
  void play_pass(const ShoeAddress& first) {
    constexpr int kWindow = Tape<Step>::kWindow;
    tape_.begin_pass(first);
    for (Seat& seat : seats_) seat.progress.play.begin_pass(step_);
    for (; tape_.start_limit() > kWindow; tape_.slide()) {
      tape_.extend(step_, kWindow);
      for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
        play_strides<kDetails>(strategies_[seat], seats_[seat], kWindow);
      }
    }
    const int strides_end = tape_.start_limit() / kStride * kStride;
    tape_.extend(step_, tape_.start_limit() + kUsualOverrun);
    for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
      if (strides_end > 0) play_strides<kDetails>(strategies_[seat], seats_[seat], strides_end);
      play_out<kDetails>(strategies_[seat], seats_[seat], strides_end);
    }
  }

  // Plays the tape's first `end` positions, at each of which a round may begin.
  template <bool kDetails>
  HWY_NOINLINE void play_strides(const Strategy& strategy, Seat& seat, int end) const {
    Progress now = seat.progress;
    for (int at = 0; at < end; at += kStride) {
      record<kDetails>(now.play.stride(step_, strategy, tape_.at(at), in_range_), now, seat);
    }
    seat.progress = now;
  }

  // Plays from `at`, less than a stride before the start limit, until every round is over. No lane
  // has time for two rounds, so one look at the end settles them all.
  template <bool kDetails>
  HWY_NOINLINE void play_out(const Strategy& strategy, Seat& seat, int at) {
    Play<Step> play = seat.progress.play;
    Mask playing = Step::busy(play.state);
    for (; at < tape_.start_limit(); ++at) {
      playing = either(playing, play.advance(step_, strategy, *tape_.at(at)));
    }
    typename Step::State& state = play.state;
    while (anyone(Step::busy(state))) {
      // The last rounds overrun by different amounts, so deal only as they need it.
      if (at == tape_.size()) tape_.extend(step_, at + kFurtherOverrun);
      for (const int end = tape_.size(); at < end && anyone(Step::busy(state)); ++at) {
        step_.step(strategy, state, tape_.at(at)->card, tape_.at(at)->opening, no_one());
      }
    }
    record<kDetails>(step_.settle(state, both(playing, in_range_)), seat.progress, seat);
  }

  template <bool kDetails>
  HWY_INLINE void record(const Results& results, Progress& now, Seat& seat) const {
    now.recent.add(results);
    if constexpr (Step::kCounts) seat.board->note(result_codes_, results, first_batch_);
    if constexpr (kDetails) seat.details.add(detail_rules_, results);
    if (HWY_UNLIKELY(++now.looks == kLooksPerByte)) empty_bytes<kDetails>(now, seat);
  }

  template <bool kDetails>
  static HWY_INLINE void empty_bytes(Progress& now, Seat& seat) {
    seat.scores.absorb(now.recent);
    if constexpr (kDetails) seat.details.absorb_recent();
    now.looks = 0;
  }

  void end_counted_pass() {
    for (CountBoard& board : boards_) board.add_notes(result_codes_, first_batch_);
    if (++counted_passes_ == RecentCountSums::kMostPasses) drain_boards();
  }

  void drain_boards() {
    for (std::size_t seat = 0; seat < boards_.size(); ++seat) {
      boards_[seat].drain_into(job_.counter->bets, tallies_[seat].by_count);
    }
    counted_passes_ = 0;
  }

  // Tallies the finished sessions of lanes [from, to).
  void tally_sessions(std::size_t number, int from, int to) {
    Seat& seat = seats_[number];
    Tally& tally = tallies_[number];
    job_.details ? empty_bytes<true>(seat.progress, seat) : empty_bytes<false>(seat.progress, seat);
    if (small_scores_) {
      add_sessions<std::int32_t>(seat, from, to, small_sums_[number], tally.scores);
    } else {
      add_sessions<std::int64_t>(seat, from, to, tally.batches, tally.scores);
    }
    seat.scores = {};
  }

  template <class Score, class Int>
  HWY_INLINE void add_sessions(const Seat& seat, int from, int to, BatchSums<Int>& sums,
                               Histogram& histogram) const {
    const SessionScores& scores = seat.scores;
    const int first_batch = first_batch_;
    static_assert(kBatches % kLanes == 0);
    std::array<Score, kLanes> points;
    for (int lane = 0; lane < kLanes; ++lane) {
      if constexpr (Step::kCounts) {
        points[lane] = seat.board->take_score(job_.counter->bets, first_batch + lane);
      } else {
        points[lane] = scale_.points<Score>({scores.half_bets[lane], scores.blackjacks[lane]});
      }
    }
    for (int lane = from; lane < to; ++lane) {
      sums.add_session(first_batch + lane, points[lane], Score{scores.rounds[lane]});
    }
    if (!job_.details) return;
    if constexpr (std::is_same_v<Score, std::int32_t>) {
      histogram.add_all(std::span(points).subspan(from, to - from), grain_);
    } else {
      for (int lane = from; lane < to; ++lane) histogram.add(floor_div(points[lane], grain_));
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
  ResultCodes result_codes_;
  Tape<Step> tape_;
  Mask in_range_;  // the other lanes play too, but are not counted
  Job job_;
  PointScale scale_;
  std::int64_t grain_;
  bool small_scores_;
  int small_additions_ = 0;
  int first_batch_ = 0;  // of the sessions in play
  int counted_passes_ = 0;
  std::vector<Strategy> strategies_;
  std::vector<Seat> seats_;
  std::vector<CountBoard> boards_;
  std::vector<BatchSums<std::int64_t>> small_sums_;
  std::vector<Tally> tallies_;
};

}  // namespace pitboss::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
