// What counting adds to the kernel's vocabulary. A running count outgrows a byte, so it takes two
// vectors.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "core/kernel/steps/count_tables.hpp"

HWY_BEFORE_NAMESPACE();
namespace pitboss::HWY_NAMESPACE {

using Shorts = VectorOf<std::int16_t>;
using UnsignedShorts = VectorOf<std::uint16_t>;

// In halves, counted from the middle level.
struct alignas(kLanes) RunningCount {
  std::array<Shorts, 2> halves;
};

// Division by a number that is the same in every lane, as a multiplication and a shift. It is exact
// for twice any dividend below 2^15 (Granlund and Montgomery).
struct Divisor {
  std::int16_t offset;  // rounds as the system does, and lifts the lowest level to zero
  std::uint16_t multiplier;
  std::uint16_t shift;
  std::uint16_t zero;      // twice the dividend that stands for a count of zero
  std::uint16_t round_up;  // twice what truncation adds below it
};

struct alignas(kLanes) Reading {
  std::array<UnsignedShorts, 2> dividends;  // doubled, and not yet less a biased tag
  const Divisor* divisor;
};

// Turns running counts into levels.
class CountReader {
 public:
  explicit CountReader(const CountTables& tables)
      : truncates_(tables.system.rounding == Rounding::truncate) {
    const int middle = tables.levels.count_at(kMiddle);
    start_ = tables.fresh_shoe.running() - kHalves * middle;
    for (int unseen = 0; unseen <= tables.fresh_shoe.unseen(); ++unseen) {
      const int by = tables.system.divisor(unseen);
      const int shift = static_cast<int>(std::bit_width(static_cast<unsigned>(by - 1)));
      const int rounding = tables.system.rounding == Rounding::round ? by / 2 : 0;
      divisors_[unseen] = {
          .offset = static_cast<std::int16_t>(kMiddle * by + rounding),
          .multiplier = static_cast<std::uint16_t>(((1 << (15 + shift)) + by - 1) / by),
          .shift = static_cast<std::uint16_t>(shift),
          .zero = static_cast<std::uint16_t>(2 * std::clamp((kMiddle - middle) * by, 0, INT16_MAX)),
          .round_up = static_cast<std::uint16_t>(2 * (by - 1))};
    }
  }

  HWY_INLINE RunningCount start() const { return {{shorts(start_), shorts(start_)}}; }

  static HWY_INLINE RunningCount add(RunningCount count, Lanes tag) {
    const std::array<UnsignedShorts, 2> tags = widen(tag);
    PITBOSS_UNROLL
    for (int i = 0; i < 2; ++i) {
      count.halves[i] = count.halves[i] + (as<std::int16_t>(tags[i]) - shorts(kTagBias));
    }
    return count;
  }

  HWY_INLINE Lanes level(const RunningCount& count, int unseen) const {
    const Divisor& divisor = divisors_[unseen];
    return divide(dividends(count, divisor.offset), divisor);
  }

  HWY_INLINE Reading read(const RunningCount& count, int unseen) const {
    const Divisor& divisor = divisors_[unseen];
    return {dividends(count, divisor.offset + kPerHalf * kTagBias), &divisor};
  }

  HWY_INLINE Lanes level_without(const Reading& reading, Lanes tag) const {
    std::array<UnsignedShorts, 2> rest = widen(tag);
    PITBOSS_UNROLL
    for (int i = 0; i < 2; ++i) {
      rest[i] = hn::SaturatedSub(reading.dividends[i], rest[i] * unsigned_shorts(2 * kPerHalf));
    }
    return divide(rest, *reading.divisor);
  }

 private:
  static constexpr int kMiddle = CountLevels::kCount / 2;
  static constexpr int kPerHalf = kCardsPerDeck / kHalves;
  // Past this many halves the level is the first or last, whatever the hole card and the divisor.
  static constexpr int kFarthest = 600;

  static HWY_INLINE Shorts shorts(int value) {
    return hn::Set(TagOf<std::int16_t>(), static_cast<std::int16_t>(value));
  }
  static HWY_INLINE UnsignedShorts unsigned_shorts(int value) {
    return as<std::uint16_t>(shorts(value));
  }

  // In the order that narrow() undoes.
  static HWY_INLINE std::array<UnsignedShorts, 2> widen(Lanes bytes) {
    return {as<std::uint16_t>(hn::InterleaveLower(ByteTag(), bytes, all(0))),
            as<std::uint16_t>(hn::InterleaveUpper(ByteTag(), bytes, all(0)))};
  }

  static HWY_INLINE std::array<UnsignedShorts, 2> dividends(const RunningCount& count, int offset) {
    std::array<UnsignedShorts, 2> doubled;
    PITBOSS_UNROLL
    for (int i = 0; i < 2; ++i) {
      const Shorts near = hn::Min(hn::Max(count.halves[i], shorts(-kFarthest)), shorts(kFarthest));
      const Shorts dividend = hn::Max(near * shorts(kPerHalf) + shorts(offset), shorts(0));
      doubled[i] = as<std::uint16_t>(dividend + dividend);
    }
    return doubled;
  }

  HWY_INLINE Lanes divide(std::array<UnsignedShorts, 2> doubled, const Divisor& divisor) const {
    PITBOSS_UNROLL
    for (UnsignedShorts& number : doubled) {
      if (truncates_) {
        number = number + hn::IfThenElseZero(number < unsigned_shorts(divisor.zero),
                                             unsigned_shorts(divisor.round_up));
      }
      number = hn::ShiftRightSame(hn::MulHigh(number, unsigned_shorts(divisor.multiplier)),
                                  divisor.shift);
    }
    return unsigned_min(narrow(doubled[0], doubled[1]), all(CountLevels::kCount - 1));
  }

  std::array<Divisor, kMaxDecks * kCardsPerDeck + 1> divisors_{};  // by the cards unseen
  int start_;
  bool truncates_;
};

// A flip for each cell of a chart. Few rows have any, so it asks each of those in turn.
class CellTable {
 public:
  void fill(const CellBytes& cells) {
    for (int row = 0; row < hand_code::kRows; ++row) {
      Line line{};
      line.row.fill(static_cast<std::int8_t>(row));
      for (int at = 0; at < kLanes; ++at) {
        line.changes[at] = static_cast<std::int8_t>(cells[row][at % 16] ^ flip::kNone);
      }
      if (line.changes != Bytes<kLanes>{}) lines_[size_++] = line;
    }
  }

  HWY_INLINE Lanes at(Lanes row, Lanes upcard) const {
    Lanes found = all(flip::kNone);
    for (int i = 0; i < size_; ++i) {
      const Lanes changes = hn::Load(ByteTag(), lines_[i].changes.data());
      found = found ^ only(row == hn::Load(ByteTag(), lines_[i].row.data()),
                           hn::TableLookupBytes(changes, upcard));
    }
    return found;
  }

 private:
  struct alignas(kLanes) Line {
    Bytes<kLanes> row;
    Bytes<kLanes> changes;
  };

  std::array<Line, hand_code::kRows> lines_;
  int size_ = 0;
};

}  // namespace pitboss::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
