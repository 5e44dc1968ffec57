// What counting adds to the kernel's vocabulary. A running count outgrows a byte, so it takes two
// vectors.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "core/kernel/steps/count_tables.hpp"

HWY_BEFORE_NAMESPACE();
namespace pitboss::HWY_NAMESPACE {

using Shorts = VectorOf<std::uint16_t>;

// Two vectors of 16-bit numbers: a lane each for every session.
struct alignas(kLanes) WideLanes {
  std::array<Shorts, 2> halves;
};

// The sum of the biased tags since the shuffle, and a margin that keeps it from going negative.
using RunningCount = WideLanes;

// A 16-bit number twice over, which a load alone spreads across a vector.
class Repeated {
 public:
  Repeated() = default;
  explicit Repeated(int value) : pair_(static_cast<std::uint32_t>(value) * 0x10001U) {}

  HWY_INLINE Shorts lanes() const {
    return as<std::uint16_t>(hn::Set(TagOf<std::uint32_t>(), pair_));
  }

 private:
  std::uint32_t pair_ = 0;
};

// Division by a number that is the same in every lane, as a multiplication and a shift. It is exact
// for twice any dividend below 2^15 (Granlund and Montgomery), so all dividends here are doubled.
struct Divisor {
  Repeated excess;  // what to take off so that it rounds as the system does, with level 0 at zero
  Repeated multiplier;
  Repeated zero;      // the dividend that stands for a count of zero
  Repeated round_up;  // what truncation adds below that
  int shift = 0;
};

// A count on its way to being a level, with a hole card's biased tag still to come off.
struct alignas(kLanes) Reading {
  WideLanes dividends;
  const Divisor* divisor;
};

// Turns running counts into levels. `left` is the cards in the shoe.
class CountReader {
 public:
  explicit CountReader(const CountTables& tables)
      : truncates_(tables.system.rounding == Rounding::truncate) {
    const int middle = tables.levels.count_at(kMiddle);
    const int cards = tables.fresh_shoe.unseen();
    start_ = Repeated(kMargin + tables.fresh_shoe.running() - kHalves * middle);
    for (int left = 0; left <= cards; ++left) {
      floors_[left] = Repeated(kMargin - kFarthest + (cards - left) * kTagBias);
      const int by = tables.system.divisor(left);
      const int shift = static_cast<int>(std::bit_width(static_cast<unsigned>(by - 1)));
      const int rounding = tables.system.rounding == Rounding::round ? by / 2 : 0;
      divisors_[left] = {.excess = Repeated(kFarthest * kPerHalf - 2 * (kMiddle * by + rounding)),
                         .multiplier = Repeated(((1 << (15 + shift)) + by - 1) / by),
                         .zero = Repeated(2 * std::clamp((kMiddle - middle) * by, 0, INT16_MAX)),
                         .round_up = Repeated(2 * (by - 1)),
                         .shift = shift};
    }
  }

  HWY_INLINE RunningCount start() const { return {{start_.lanes(), start_.lanes()}}; }

  static HWY_INLINE RunningCount add(const RunningCount& count, Lanes tag) {
    const WideLanes tags = widen(tag);
    return {{count.halves[0] + tags.halves[0], count.halves[1] + tags.halves[1]}};
  }

  HWY_INLINE Lanes level(const RunningCount& count, int left) const {
    const Divisor& divisor = divisors_[left];
    return divide(dividends(count, left, divisor.excess.lanes()), divisor);
  }

  // For when a hole card is unseen too.
  HWY_INLINE Reading read(const RunningCount& count, int left) const {
    const Divisor& divisor = divisors_[left + 1];
    return {dividends(count, left, divisor.excess.lanes() - shorts(kTagBias * kPerHalf)), &divisor};
  }

  HWY_INLINE Lanes level_without(const Reading& reading, Lanes tag) const {
    WideLanes rest = widen(tag);
    PITBOSS_UNROLL
    for (int i = 0; i < 2; ++i) {
      rest.halves[i] =
          hn::SaturatedSub(reading.dividends.halves[i], rest.halves[i] * shorts(kPerHalf));
    }
    return divide(rest, *reading.divisor);
  }

 private:
  static constexpr int kMiddle = CountLevels::kCount / 2;
  static constexpr int kMostCards = kMaxDecks * kCardsPerDeck;
  static constexpr int kPerHalf = 2 * kCardsPerDeck / kHalves;
  // This many halves from the middle, the level is the first or last whatever the hole card.
  static constexpr int kFarthest = 600;
  static constexpr int kMargin = 1 << 14;
  static_assert(2 * kFarthest * kPerHalf + kMostCards * 2 <= UINT16_MAX);

  static HWY_INLINE Shorts shorts(int value) { return Repeated(value).lanes(); }

  // In the order that narrow() undoes.
  static HWY_INLINE WideLanes widen(Lanes bytes) {
    return {{as<std::uint16_t>(hn::InterleaveLower(ByteTag(), bytes, all(0))),
             as<std::uint16_t>(hn::InterleaveUpper(ByteTag(), bytes, all(0)))}};
  }

  HWY_INLINE WideLanes dividends(WideLanes count, int left, Shorts excess) const {
    PITBOSS_UNROLL
    for (Shorts& half : count.halves) {
      half = hn::Min(hn::SaturatedSub(half, floors_[left].lanes()), shorts(2 * kFarthest));
      half = hn::SaturatedSub(half * shorts(kPerHalf), excess);
    }
    return count;
  }

  HWY_INLINE Lanes divide(WideLanes numbers, const Divisor& divisor) const {
    if (truncates_) {
      PITBOSS_UNROLL
      for (Shorts& half : numbers.halves) {
        half = half + hn::IfThenElseZero(half < divisor.zero.lanes(), divisor.round_up.lanes());
      }
    }
    PITBOSS_UNROLL
    for (Shorts& half : numbers.halves) {
      half = hn::ShiftRightSame(hn::MulHigh(half, divisor.multiplier.lanes()), divisor.shift);
    }
    return unsigned_min(narrow(numbers.halves[0], numbers.halves[1]), all(CountLevels::kCount - 1));
  }

  std::array<Divisor, kMostCards + 1> divisors_{};  // by the cards unseen
  std::array<Repeated, kMostCards + 1> floors_{};   // the running count kFarthest below the middle
  Repeated start_;
  bool truncates_;
};

// A chart's changes. An upcard has few, so it tries each upcard's first, then each one's second,
// and so on.
class ChangeTable {
 public:
  explicit ChangeTable(const std::vector<Change>& changes) {
    std::array<std::size_t, kRanks + 1> used{};
    for (const auto& [row, upcard, above, choices] : changes) {
      if (used[upcard] == lines_.size()) lines_.emplace_back().above.fill(INT8_MAX);
      Line& line = lines_[used[upcard]++];
      line.row[upcard] = row;
      line.above[upcard] = above;
      line.choices[upcard] = choices;
    }
  }

  HWY_INLINE Lanes amend(Lanes choices, Lanes row, Lanes upcard, Lanes level) const {
    for (const Line& line : lines_) {
      const Mask reached = level > look_up(line.above, upcard);
      choices = pick(equal(reached, row, look_up(line.row, upcard)), look_up(line.choices, upcard),
                     choices);
    }
    return choices;
  }

 private:
  // By the upcard's pips.
  struct alignas(16) Line {
    SmallTable row;
    SmallTable above;
    SmallTable choices;
  };

  static HWY_INLINE Lanes look_up(const SmallTable& table, Lanes index) {
    return hn::TableLookupBytes(hn::LoadDup128(ByteTag(), table.data()), index);
  }

  std::vector<Line> lines_;
};

}  // namespace pitboss::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
