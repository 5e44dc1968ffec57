// The kernel's vocabulary: a vector with one byte for each session, and a few operations on it.
// All code that is particular to a processor is in this file and in byte_table-inl.hpp.

#include <cstdint>

#include "core/portability.hpp"

// Highway numbers its better targets lower.
#undef PITBOSS_AVX512
#define PITBOSS_AVX512 (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3)

HWY_BEFORE_NAMESPACE();
namespace pitboss::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using ByteTag = hn::ScalableTag<std::int8_t>;
template <class T>
using TagOf = hn::Repartition<T, ByteTag>;
template <class T>
using VectorOf = hn::Vec<TagOf<T>>;

using Lanes = hn::Vec<ByteTag>;
using Mask = hn::Mask<ByteTag>;  // a yes or no for each session
inline constexpr int kLanes = static_cast<int>(hn::MaxLanes(ByteTag()));

template <class T, class Vector>
HWY_INLINE VectorOf<T> as(Vector vector) {
  return hn::BitCast(TagOf<T>(), vector);
}

HWY_INLINE Lanes all(int value) { return hn::Set(ByteTag(), static_cast<std::int8_t>(value)); }
HWY_INLINE Mask everyone_if(bool condition) { return hn::MaskFromVec(all(condition ? -1 : 0)); }
HWY_INLINE Mask no_one() {
#if PITBOSS_AVX512
  return Mask{0};  // a constant, so that the compiler drops what it masks
#else
  return everyone_if(false);
#endif
}
HWY_INLINE bool anyone(Mask mask) { return !hn::AllFalse(ByteTag(), mask); }

HWY_INLINE Mask either(Mask a, Mask b) { return hn::Or(a, b); }
HWY_INLINE Mask both(Mask a, Mask b) { return hn::And(a, b); }
HWY_INLINE Mask except(Mask these, Mask those) { return hn::AndNot(those, these); }

HWY_INLINE Lanes pick(Mask mask, Lanes yes, Lanes no) { return hn::IfThenElse(mask, yes, no); }
HWY_INLINE Lanes only(Mask mask, Lanes lanes) { return hn::IfThenElseZero(mask, lanes); }
HWY_INLINE Lanes unless(Mask mask, Lanes lanes) { return hn::IfThenZeroElse(mask, lanes); }
HWY_INLINE Lanes if_negative(Lanes test, Lanes yes, Lanes no) {
#if HWY_TARGET == HWY_SSSE3
  return pick(test < all(0), yes, no);  // Highway 1.0.3 forgets to spread the sign here
#else
  return hn::IfNegativeThenElse(test, yes, no);
#endif
}

HWY_INLINE Lanes wrapping_add(Lanes a, Lanes b) { return a + b; }
HWY_INLINE Lanes negated(Lanes lanes) { return hn::Neg(lanes); }
HWY_INLINE Lanes signed_max(Lanes a, Lanes b) { return hn::Max(a, b); }
HWY_INLINE Lanes signed_min(Lanes a, Lanes b) { return hn::Min(a, b); }
HWY_INLINE Lanes unsigned_min(Lanes a, Lanes b) {
  return as<std::int8_t>(hn::Min(as<std::uint8_t>(a), as<std::uint8_t>(b)));
}

// Those of the lanes `among` where a is above b.
HWY_INLINE Mask above(Mask among, Lanes a, Lanes b) {
#if PITBOSS_AVX512
  return Mask{_mm512_mask_cmpgt_epi8_mask(among.raw, a.raw, b.raw)};
#else
  return both(among, a > b);
#endif
}

// Those of the lanes `among` where a is b.
HWY_INLINE Mask equal(Mask among, Lanes a, Lanes b) {
#if PITBOSS_AVX512
  return Mask{_mm512_mask_cmpeq_epi8_mask(among.raw, a.raw, b.raw)};
#else
  return both(among, a == b);
#endif
}

// Whether the two have a bit in common, below the sign bit.
HWY_INLINE Mask overlap(Lanes a, Lanes b) {
#if PITBOSS_AVX512
  return Mask{_mm512_test_epi8_mask(a.raw, b.raw)};
#else
  return (a & b) > all(0);
#endif
}

// AVX-512 masks an addition for free. Elsewhere a mask is already a vector of 0 and -1.
template <int kStep>
HWY_INLINE Lanes add_if(Mask mask, Lanes lanes) {
#if PITBOSS_AVX512
  return pick(mask, lanes + all(kStep), lanes);
#else
  const Lanes minus_one = hn::VecFromMask(ByteTag(), mask);
  if constexpr (kStep == 1) return lanes - minus_one;
  if constexpr (kStep == -1) return lanes + minus_one;
  return lanes + (minus_one & all(kStep));
#endif
}

// Each of the next three makes one vector from two, with lanes of half the width, in whatever
// order is cheapest.

HWY_INLINE VectorOf<std::uint32_t> high_halves(VectorOf<std::uint64_t> a,
                                               VectorOf<std::uint64_t> b) {
#if PITBOSS_AVX512
  return as<std::uint32_t>(
      VectorOf<float>{_mm512_shuffle_ps(as<float>(a).raw, as<float>(b).raw, 0xDD)});
#elif HWY_TARGET == HWY_AVX2
  return as<std::uint32_t>(
      VectorOf<float>{_mm256_shuffle_ps(as<float>(a).raw, as<float>(b).raw, 0xDD)});
#else
  return hn::ConcatOdd(TagOf<std::uint32_t>(), as<std::uint32_t>(b), as<std::uint32_t>(a));
#endif
}

// Requires values below 2^15.
HWY_INLINE VectorOf<std::uint16_t> narrow(VectorOf<std::uint32_t> a, VectorOf<std::uint32_t> b) {
#if PITBOSS_AVX512
  return {_mm512_packus_epi32(a.raw, b.raw)};
#elif HWY_TARGET == HWY_AVX2
  return {_mm256_packus_epi32(a.raw, b.raw)};
#elif HWY_ARCH_X86
  return {_mm_packs_epi32(a.raw, b.raw)};
#else
  return hn::ConcatEven(TagOf<std::uint16_t>(), as<std::uint16_t>(b), as<std::uint16_t>(a));
#endif
}

// Values above 255 become 255.
HWY_INLINE Lanes narrow(VectorOf<std::uint16_t> a, VectorOf<std::uint16_t> b) {
#if PITBOSS_AVX512
  return {_mm512_packus_epi16(a.raw, b.raw)};
#elif HWY_TARGET == HWY_AVX2
  return {_mm256_packus_epi16(a.raw, b.raw)};
#elif HWY_ARCH_X86
  return {_mm_packus_epi16(a.raw, b.raw)};
#else
  const auto most = hn::Set(TagOf<std::uint16_t>(), 255);
  return hn::ConcatEven(ByteTag(), as<std::int8_t>(hn::Min(b, most)),
                        as<std::int8_t>(hn::Min(a, most)));
#endif
}

}  // namespace pitboss::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
