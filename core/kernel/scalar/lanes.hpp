// The steps on one lane, for processors without vectors and for a GPU's threads.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/kernel/evaluator.hpp"
#include "core/kernel/scalar/count.hpp"
#include "core/portability.hpp"

namespace pitboss::scalar {

using Lanes = int;  // wide enough for a whole session's scores too
using Mask = bool;
inline constexpr int kLanes = alignof(Lanes);  // the steps use this only to align their structs

constexpr Lanes all(int value) { return static_cast<std::int8_t>(value); }
constexpr Mask everyone_if(bool condition) { return condition; }
constexpr Mask no_one() { return false; }
constexpr bool anyone(Mask mask) { return mask; }

// Cards are random, so any branch here would be mispredicted.
constexpr Mask either(Mask a, Mask b) { return (static_cast<int>(a) | static_cast<int>(b)) != 0; }
constexpr Mask both(Mask a, Mask b) { return (static_cast<int>(a) & static_cast<int>(b)) != 0; }
constexpr Mask except(Mask these, Mask those) { return both(these, !those); }

constexpr Lanes pick(Mask mask, Lanes yes, Lanes no) {
#ifdef __CUDA_ARCH__
  return mask ? yes : no;
#else
  return no ^ ((yes ^ no) & -static_cast<int>(mask));
#endif
}
constexpr Lanes only(Mask mask, Lanes lanes) { return pick(mask, lanes, 0); }
constexpr Lanes unless(Mask mask, Lanes lanes) { return pick(mask, 0, lanes); }

constexpr Lanes wrapping_add(Lanes a, Lanes b) { return static_cast<std::int8_t>(a + b); }
constexpr Lanes negated(Lanes lanes) { return -lanes; }
constexpr Lanes signed_max(Lanes a, Lanes b) { return std::max(a, b); }
constexpr Lanes signed_min(Lanes a, Lanes b) { return std::min(a, b); }
constexpr Lanes unsigned_min(Lanes a, Lanes b) {
  return static_cast<int>(std::min<unsigned>(a, b));
}
// Those of the lanes `among` where a is above b.
constexpr Mask above(Mask among, Lanes a, Lanes b) { return both(among, a > b); }
// Those of the lanes `among` where a is b.
constexpr Mask equal(Mask among, Lanes a, Lanes b) { return both(among, a == b); }
// Whether the two have a bit in common, below the sign bit.
constexpr Mask overlap(Lanes a, Lanes b) { return (a & b) != 0; }

template <int kStep>
constexpr Lanes add_if(Mask mask, Lanes lanes) {
  return lanes + only(mask, kStep);
}

// Idle lanes look up rubbish. Padding makes that safe with no need to mask the index.
template <std::size_t kSize>
class ByteTable {
 public:
  explicit ByteTable(const Bytes<kSize>& entries) {
    for (int index = kLowest; index < kEnd; ++index) {
      const auto byte = static_cast<std::uint8_t>(index);
      entries_[index - kLowest] = byte < kSize ? entries[byte] : 0;
    }
  }

  constexpr Lanes operator[](Lanes index) const { return entries_[index - kLowest]; }

 private:
  // A surrendered hand less an ace is below a signed byte, and a row and its column add up to more.
  static constexpr int kLowest = INT8_MIN - 32;
  static constexpr int kEnd = kSize <= 64 ? INT8_MAX + 1 : UINT8_MAX + 1;

  Bytes<kEnd - kLowest> entries_;
};

struct ChoiceTable : ByteTable<ChartTables::kChoices> {
  using ByteTable::ByteTable;
  constexpr Lanes at(Lanes row, Lanes column) const { return (*this)[row + column]; }
};

#include "core/kernel/steps/steps.hpp"

}  // namespace pitboss::scalar
