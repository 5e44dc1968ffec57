// Adds up a counter's rounds by the level of their bets. Each lane has its own level, so this is
// the one place where the kernel goes lane by lane.

#include <array>
#include <cstdint>
#include <utility>

#include "core/stats/tally.hpp"

HWY_BEFORE_NAMESPACE();
namespace pitboss::HWY_NAMESPACE {

// Numbers every result that a round can have with one byte. Zero is no round at all.
class ResultCodes {
 public:
  explicit ResultCodes(const PointScale& scale) : middle_(SmallTable{}) {
    SmallTable middles{};
    int next = 1;
    for (int blackjacks = 0; blackjacks <= kMostStakes; ++blackjacks) {
      const int reach = 2 * (kMostStakes - blackjacks) + 2;  // insurance wins two halves
      middles[blackjacks] = byte(next + reach);
      for (int half_bets = -reach; half_bets <= reach; ++half_bets) {
        sums_[next++] = RecentCountSums::of_round(scale.points({half_bets, blackjacks}));
      }
    }
    middle_ = SmallLookup(middles);
  }

  HWY_INLINE Lanes of(const Results& results) const {
    return only(results.ended, results.half_bets() + middle_[results.blackjacks]);
  }
  const RecentCountSums& sums(std::uint8_t code) const { return sums_[code]; }

 private:
  static constexpr int kMostStakes = 2 * kMaxHands;

  SmallLookup middle_;  // by a round's blackjacks: its code if it wins nothing else
  std::array<RecentCountSums, UINT8_MAX + 1> sums_{};
};

// One candidate's sums. Its lanes are the batches from `first_batch`.
class CountBoard {
 public:
  HWY_INLINE void note(const ResultCodes& codes, const Results& results, int first_batch) {
    hn::Store(results.level, ByteTag(), notes_[noted_].levels.data());
    hn::Store(codes.of(results), ByteTag(), notes_[noted_].codes.data());
    if (HWY_UNLIKELY(++noted_ == kNotes)) add_notes(codes, first_batch);
  }

  // Apart from the steps, this loop leaves their registers alone and waits for no store.
  HWY_NOINLINE void add_notes(const ResultCodes& codes, int first_batch) {
    for (int note = 0; note < noted_; ++note) {
      const auto& [levels, results] = notes_[note];
      PITBOSS_UNROLL
      for (int lane = 0; lane < kLanes; ++lane) {
        recent_[first_batch + lane][static_cast<std::uint8_t>(levels[lane])] +=
            codes.sums(results[lane]);
      }
    }
    noted_ = 0;
  }

  // The points that a batch has won with these bets since this was last asked.
  std::int64_t take_score(const Bets& bets, int batch) {
    const std::int64_t now = recent_score(bets, batch);
    return now - std::exchange(taken_[batch], now);
  }

  void drain_into(const Bets& bets, CountTable& table) {
    for (int batch = 0; batch < kBatches; ++batch) {
      taken_[batch] -= recent_score(bets, batch);
      for (int level = 0; level < CountLevels::kCount; ++level) {
        table.add(level, batch, std::exchange(recent_[batch][level], {}).widened());
      }
    }
  }

 private:
  static constexpr int kNotes = 16;

  struct alignas(kLanes) Note {
    Bytes<kLanes> levels;
    Bytes<kLanes> codes;
  };

  std::int64_t recent_score(const Bets& bets, int batch) const {
    std::int64_t score = 0;
    for (int level = 0; level < CountLevels::kCount; ++level) {
      score += std::int64_t{bets[level]} * recent_[batch][level].points();
    }
    return score;
  }

  std::array<Note, kNotes> notes_{};
  // The padding keeps the common levels of all lanes from sharing a few sets of the cache.
  std::array<std::array<RecentCountSums, CountLevels::kCount + 4>, kBatches> recent_{};
  std::array<std::int64_t, kBatches> taken_{};
  int noted_ = 0;
};

}  // namespace pitboss::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
