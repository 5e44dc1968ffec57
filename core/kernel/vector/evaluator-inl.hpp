// Drives a step: deals each vector of sessions once, and has every candidate play it.

#include <cstring>
#include <vector>

#include "core/kernel/evaluator.hpp"

HWY_BEFORE_NAMESPACE();
namespace pitboss::HWY_NAMESPACE {

template <class Step>
class alignas(64) VectorEvaluator final : public Evaluator {
 public:
  VectorEvaluator(const Job& job, const typename Step::Tables& tables)
      : table_(job, tables),
        detail_rules_(tables.rules),
        result_codes_(PointScale(job.rules)),
        tape_(job, tables.charts.size() >= kSeatsToShareOpenings),
        counted_(no_one()),
        job_(job),
        tallies_(job),
        seats_(tables.charts.size()),
        boards_(Step::kCounts ? tables.charts.size() : 0) {
    // Some of Highway's vectors have constructors that leave them unset.
    std::memset(static_cast<void*>(seats_.data()), 0, seats_.size() * sizeof(Seat));
    for (std::size_t seat = 0; seat < boards_.size(); ++seat) seats_[seat].board = &boards_[seat];
    strategies_.reserve(tables.charts.size());
    for (const auto& chart : tables.charts) strategies_.emplace_back(chart);
  }

  void play(SessionRange sessions) override {
    for_each_vector(sessions, [&](const SessionVector& vector) { play_vector(vector); });
  }

  void drain_into(std::span<Tally> tallies) override {
    drain_boards();
    for (std::size_t seat = 0; job_.details && seat < seats_.size(); ++seat) {
      Tally& tally = tallies_[seat];
      tally.rounds += seats_[seat].details.sums(PointScale(job_.rules));
      tally.rounds.points_squared += tally.by_count.points_squared();
      hwy::ZeroBytes<sizeof(Details)>(&seats_[seat].details);
    }
    tallies_.drain_into(tallies);
  }

 private:
  static constexpr int kStride = Play<Step>::kStride;
  // A look settles the rounds that have ended: one in a lane at the most.
  static constexpr int kLooksPerByte = INT8_MAX / (2 * Step::kMostBets);

  static constexpr std::size_t kSeatsToShareOpenings = 4;

  // Steps to deal past the start limit at first, and at a time after that.
  static constexpr int kUsualOverrun = 6;
  static constexpr int kFurtherOverrun = 3;

  using Strategy = typename Step::Strategy;
  using Details = RoundDetails<Step::kMostBets == 1, Step::kCounts>;

  // What a candidate carries from one stride to the next.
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

  void play_vector(const SessionVector& sessions) {
    counted_ = sessions.counted();
    first_batch_ = sessions.first_batch();
    const int passes = session_layout(job_.rules, job_.games).passes;
    for (int pass = 0; pass < passes; ++pass) {
      tape_.begin_pass(sessions.first, pass);
      job_.details ? play_pass<true>() : play_pass<false>();
      if constexpr (Step::kCounts) end_counted_pass();
    }
    for (std::size_t seat = 0; seat < seats_.size(); ++seat) tally_sessions(seat, sessions);
    tallies_.end_vector();
  }

  template <bool kDetails>
  void play_pass() {
    const int window = tape_.window();
    for (Seat& seat : seats_) seat.progress.play.begin_pass(table_.step);
    for (; tape_.start_limit() > window; tape_.slide(window)) {
      tape_.extend(table_, window);
      for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
        play_strides<kDetails>(strategies_[seat], seats_[seat], window);
      }
    }
    const int strides_end = tape_.start_limit() / kStride * kStride;
    tape_.extend(table_, tape_.start_limit() + kUsualOverrun);
    for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
      if (strides_end > 0) play_strides<kDetails>(strategies_[seat], seats_[seat], strides_end);
      play_out<kDetails>(strategies_[seat], seats_[seat], strides_end);
    }
  }

  // Plays the tape's first `end` steps, at each of which a round may open.
  template <bool kDetails>
  HWY_NOINLINE void play_strides(const Strategy& strategy, Seat& seat, int end) const {
    Progress now = seat.progress;
    for (int at = 0; at < end; at += kStride) {
      record<kDetails>(now.play.stride(table_, strategy, tape_.at(at), counted_), now, seat);
    }
    seat.progress = now;
  }

  // Plays from `at`, less than a stride before the start limit, until every round is over. No lane
  // has time for two rounds, so one look at the end settles them all.
  template <bool kDetails>
  HWY_NOINLINE void play_out(const Strategy& strategy, Seat& seat, int at) {
    const Step& step = table_.step;
    Play<Step> play = seat.progress.play;
    const Mask playing =
        play.last_openings(table_, strategy, tape_.at(at), tape_.start_limit() - at);
    at = tape_.start_limit();
    typename Step::State& state = play.state;
    while (anyone(Step::busy(state))) {
      // The last rounds overrun by different amounts, so deal only as they need it.
      if (at == tape_.size()) tape_.extend(table_, at + kFurtherOverrun);
      for (const int end = tape_.size(); at < end && anyone(Step::busy(state)); ++at) {
        step.step(strategy, state, *tape_.at(at).dealt, no_one());
      }
    }
    record<kDetails>(step.settle(state, both(playing, counted_)), seat.progress, seat);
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

  void tally_sessions(std::size_t number, const SessionVector& sessions) {
    Seat& seat = seats_[number];
    job_.details ? empty_bytes<true>(seat.progress, seat) : empty_bytes<false>(seat.progress, seat);
    if constexpr (Step::kCounts) {
      tallies_.add(number, sessions, seat.scores.rounds, [&]<class Score>(int lane, Score) {
        return static_cast<Score>(seat.board->take_score(job_.counter->bets, first_batch_ + lane));
      });
    } else {
      tallies_.add(number, sessions, seat.scores);
    }
    seat.scores.clear();
  }

  Table<Step> table_;
  DetailRules detail_rules_;
  ResultCodes result_codes_;
  Tape<Step> tape_;
  Mask counted_;  // the other lanes play too
  Job job_;
  SessionTallies tallies_;
  int first_batch_ = 0;  // of the sessions in play
  int counted_passes_ = 0;
  std::vector<Strategy> strategies_;
  std::vector<Seat> seats_;
  std::vector<CountBoard> boards_;
};

}  // namespace pitboss::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
