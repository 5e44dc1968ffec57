// A table of bytes that every lane looks up at once.

#include <algorithm>
#include <array>

#include "core/kernel/steps/tables.hpp"

HWY_BEFORE_NAMESPACE();
namespace pitboss::HWY_NAMESPACE {

// An index from 0 to kSize - 1, read as unsigned, gives its entry. In a table of at most 48
// entries, -16 to -1 give zero. Any other index gives some byte.
template <std::size_t kSize>
class ByteTable {
  static_assert(kSize % 16 == 0 && kSize <= 240);

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL
  // VBMI looks up 64 entries in one instruction, though a shuffle of 16 is quicker.
  static_assert(kSize <= 64);

 public:
  explicit ByteTable(const Bytes<kSize>& entries) {
    Bytes<kLanes> padded{};
    std::copy(entries.begin(), entries.end(), padded.begin());
    entries_ = kSize == 16 ? hn::LoadDup128(ByteTag(), padded.data())
                           : hn::LoadU(ByteTag(), padded.data());
  }

  HWY_INLINE Lanes operator[](Lanes index) const {
    if constexpr (kSize == 16) return hn::TableLookupBytesOr0(entries_, index);
    // The unmasked intrinsic is the same instruction, but draws a false warning from g++ 12.
    return {_mm512_maskz_permutexvar_epi8(~__mmask64{0}, index.raw, entries_.raw)};
  }

 private:
  alignas(kLanes) Lanes entries_;

#elif HWY_ARCH_X86
  // A shuffle looks up 16 entries, and gives zero for a negative index. So lowering the index by 16
  // at a time silences the pieces after the right one. Each piece is stored XORed with the one
  // before, which cancels the earlier ones.
  static_assert(kSize <= 48);

 public:
  ByteTable() = default;
  explicit ByteTable(const Bytes<kSize>& entries) {
    const auto piece = [&](std::size_t at) { return hn::LoadDup128(ByteTag(), &entries[at]); };
    for (std::size_t at = 0; at < kSize; at += 16) {
      pieces_[at / 16] = at == 0 ? piece(at) : piece(at) ^ piece(at - 16);
    }
  }

  HWY_INLINE Lanes operator[](Lanes index) const {
    Lanes found = hn::TableLookupBytesOr0(pieces_[0], index);
    PITBOSS_UNROLL
    for (int piece = 1; piece < kPieces; ++piece) {
      found = found ^ hn::TableLookupBytesOr0(pieces_[piece], index - all(16 * piece));
    }
    return found;
  }

 private:
  static constexpr int kPieces = kSize / 16;

  alignas(kLanes) std::array<Lanes, kPieces> pieces_;

#else
  // NEON looks up 64 entries in one instruction, and gives zero past their end.
 public:
  explicit ByteTable(const Bytes<kSize>& entries) {
    std::copy(entries.begin(), entries.end(), entries_.begin());
  }

  HWY_INLINE Lanes operator[](Lanes index) const {
    if constexpr (kSize == 16)
      return hn::TableLookupBytesOr0(Lanes(vld1q_s8(entries_.data())), index);
    Lanes found = all(0);
    for (std::size_t at = 0; at < kSize; at += 64) {
      const auto lowered = as<std::uint8_t>(index - all(static_cast<int>(at)));
      found = found | Lanes(vqtbl4q_s8(vld1q_s8_x4(&entries_[at]), lowered.raw));
    }
    return found;
  }

 private:
  Bytes<(kSize + 63) / 64 * 64> entries_{};

#endif
};

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL
// A chart's choices. VBMI looks up 128 entries at once, by an index's low seven bits. Whole columns
// go in each half, so which half a lane needs is known before its row is.
class ChoiceTable {
 public:
  explicit ChoiceTable(const Bytes<ChartTables::kChoices>& choices) {
    for (int at = 0; at < ChartTables::kChoices; ++at) {
      halves_[at < kSecond ? 0 : 1][at % kHalf] = choices[at];
    }
  }

  HWY_INLINE Lanes at(Lanes row, Lanes column) const {
    const Lanes second = hn::VecFromMask(ByteTag(), column - all(kSecond) > all(-1));
    const Lanes index = row + column;
    return hn::IfVecThenElse(second, look_up(halves_[1], index), look_up(halves_[0], index));
  }

 private:
  static constexpr int kHalf = 128;
  static constexpr int kSecond = kHalf / hand_code::kRows * hand_code::kRows;

  static HWY_INLINE Lanes look_up(const Bytes<kHalf>& half, Lanes index) {
    return {_mm512_permutex2var_epi8(_mm512_load_si512(&half[0]), index.raw,
                                     _mm512_load_si512(&half[64]))};
  }

  alignas(64) std::array<Bytes<kHalf>, 2> halves_{};
};
#elif HWY_ARCH_X86
// A lane keeps its column for a stride or more, so with narrow shuffles it is cheapest to look in
// every column and then pick one.
class ChoiceTable {
 public:
  explicit ChoiceTable(const Bytes<ChartTables::kChoices>& choices) {
    for (int number = 0; number < kColumns; ++number) {
      HandTable rows{};
      std::copy_n(&choices[number * hand_code::kRows], hand_code::kRows, rows.begin());
      columns_[number] = ByteTable<hand_code::kCount>(rows);
    }
  }

  HWY_INLINE Lanes at(Lanes row, Lanes column) const {
    Lanes found = columns_[0][row];
    PITBOSS_UNROLL
    for (int number = 1; number < kColumns; ++number) {
      found = pick(column == all(number * hand_code::kRows), columns_[number][row], found);
    }
    return found;
  }

 private:
  static constexpr int kColumns = kRanks / 2;

  std::array<ByteTable<hand_code::kCount>, kColumns> columns_;
};
#else
struct ChoiceTable : ByteTable<ChartTables::kChoices> {
  using ByteTable::ByteTable;
  HWY_INLINE Lanes at(Lanes row, Lanes column) const { return (*this)[row + column]; }
};
#endif

}  // namespace pitboss::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
