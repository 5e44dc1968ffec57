// Takes sessions a vector at a time, and adds the finished ones to each candidate's tally.

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/kernel/evaluator.hpp"

HWY_BEFORE_NAMESPACE();
namespace pitboss::HWY_NAMESPACE {

// The sessions from `first`, one in each lane. All are played, but only lanes [from, to) count.
struct SessionVector {
  std::uint64_t first = 0;
  int from = 0;
  int to = 0;

  HWY_INLINE Mask counted() const {
    return except(hn::FirstN(ByteTag(), to), hn::FirstN(ByteTag(), from));
  }
  // The other lanes' batches follow it.
  int first_batch() const { return batch_of(first); }
  static_assert(kBatches % kLanes == 0);
};

template <class Visit>
HWY_INLINE void for_each_vector(SessionRange sessions, const Visit& visit) {
  for (std::uint64_t first = sessions.begin / kLanes * kLanes; first < sessions.end;
       first += kLanes) {
    visit(SessionVector{first, static_cast<int>(std::max(sessions.begin, first) - first),
                        static_cast<int>(std::min(sessions.end, first + kLanes) - first)});
  }
}

// Short sessions spend much of their time here. Their scores are small, so they are summed in 32
// bits, which vectorises, for as long as their squares fit.
class SessionTallies {
 public:
  explicit SessionTallies(const Job& job)
      : scale_(job.rules),
        grain_(score_grain(job)),
        candidates_(job.candidates.size()),
        room_(room_for(job)),
        details_(job.details),
        narrow_(room_ >= kLeastRoom ? candidates_ : 0) {}

  Tally& operator[](std::size_t candidate) {
    // Many short jobs never need these, and they are large.
    wide_.resize(candidates_);
    return wide_[candidate];
  }

  // Adds sessions that were played for a flat bet.
  HWY_INLINE void add(std::size_t candidate, const SessionVector& sessions,
                      const SessionScores& scores) {
    add(candidate, sessions, scores.rounds, [&]<class Score>(int lane, Score) {
      return scale_.points<Score>({scores.half_bets[lane], scores.blackjacks[lane]});
    });
  }

  // `points(lane, Score{})` gives a lane's score, in a type that is wide enough.
  template <class Points>
  HWY_INLINE void add(std::size_t candidate, const SessionVector& sessions,
                      const SessionScores::Column& rounds, const Points& points) {
    if (narrow_.empty()) return add_wide((*this)[candidate], sessions, rounds, points);
    SessionScores::Column scores;
    for (int lane = 0; lane < kLanes; ++lane) scores[lane] = points(lane, std::int32_t{});
    if (HWY_LIKELY(sessions.to - sessions.from == kLanes)) {
      add_narrow(narrow_[candidate], sessions.first_batch(), 0, kLanes, scores, rounds);
    } else {
      add_narrow(narrow_[candidate], sessions.first_batch(), sessions.from, sessions.to, scores,
                 rounds);
    }
    if (details_) {
      (*this)[candidate].scores.add_all(
          std::span(scores).subspan(sessions.from, sessions.to - sessions.from), grain_);
    }
  }

  // Call this once every candidate has added a vector of sessions.
  void end_vector() {
    if (narrow_.empty() || ++additions_ < room_) return;
    wide_.resize(candidates_);
    empty_narrow_into(wide_);
  }

  void drain_into(std::span<Tally> tallies) {
    empty_narrow_into(tallies);
    drain(wide_, tallies);
  }

 private:
  using Narrow = BatchSums<std::int32_t>;

  // Emptying the narrow sums more often than this would cost more than they save.
  static constexpr std::int64_t kLeastRoom = 32;

  // The sessions that a batch's narrow sums can hold.
  static std::int64_t room_for(const Job& job) {
    const std::int64_t most = std::max(most_points(job), most_rounds(job.rules, job.games));
    return INT32_MAX / most / most;
  }

  static HWY_INLINE void add_narrow(Narrow& HWY_RESTRICT sums, int first_batch, int from, int to,
                                    const SessionScores::Column& HWY_RESTRICT scores,
                                    const SessionScores::Column& HWY_RESTRICT rounds) {
    for (int lane = from; lane < to; ++lane) {
      sums.add_session(first_batch + lane, scores[lane], rounds[lane]);
    }
  }

  template <class Points>
  void add_wide(Tally& tally, const SessionVector& sessions, const SessionScores::Column& rounds,
                const Points& points) const {
    for (int lane = 0; lane < kLanes; ++lane) {
      const std::int64_t score = points(lane, std::int64_t{});
      if (lane < sessions.from || lane >= sessions.to) continue;
      tally.batches.add_session(sessions.first_batch() + lane, score, std::int64_t{rounds[lane]});
      if (details_) tally.scores.add(floor_div(score, grain_));
    }
  }

  void empty_narrow_into(std::span<Tally> tallies) {
    for (std::size_t i = 0; i < narrow_.size(); ++i) {
      tallies[i].batches += std::exchange(narrow_[i], {});
    }
    additions_ = 0;
  }

  PointScale scale_;
  std::int64_t grain_;
  std::size_t candidates_;
  std::int64_t room_;
  std::int64_t additions_ = 0;
  bool details_;
  std::vector<Narrow> narrow_;  // empty if the scores are too large
  std::vector<Tally> wide_;
};

}  // namespace pitboss::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
