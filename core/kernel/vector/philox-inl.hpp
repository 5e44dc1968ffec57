// Philox4x32-10 for a vector's worth of sessions.

#include <array>
#include <cstdint>

#include "core/random/stream.hpp"

HWY_BEFORE_NAMESPACE();
namespace pitboss::HWY_NAMESPACE {

// Processors multiply 32 bits by 32 into 64-bit lanes. So a session's word stays in the low half of
// such a lane throughout, with rubbish above it, and it takes eight vectors to hold every session.
inline constexpr int kWideVectors = 8;
inline constexpr int kWideLanes = kLanes / kWideVectors;
using Wide = VectorOf<std::uint64_t>;

struct alignas(kLanes) Words {
  std::array<Wide, kWideVectors> vectors;
};
using WordBlock = std::array<Words, kWordsPerBlock>;

HWY_INLINE Wide wide(std::uint32_t word) {
  return as<std::uint64_t>(hn::Set(TagOf<std::uint32_t>(), word));
}
HWY_INLINE Wide multiply(Wide words, Wide factor) {
  return hn::MulEven(as<std::uint32_t>(words), as<std::uint32_t>(factor));
}
HWY_INLINE Wide high_word(Wide product) {
  return as<std::uint64_t>(hn::Shuffle2301(as<std::uint32_t>(product)));
}

// Philox's key for each of its rounds.
struct alignas(kLanes) RoundKeys {
  HWY_INLINE explicit RoundKeys(const PhiloxKey& key) {
    for (std::uint32_t round = 0; round < rounds.size(); ++round) {
      rounds[round] = {wide(key[0] + round * PHILOX_W32_0), wide(key[1] + round * PHILOX_W32_1)};
    }
  }

  std::array<std::array<Wide, 2>, PHILOX4x32_DEFAULT_ROUNDS> rounds;
};

// One block for each session. `offsets` say how far each lane's session is from the one in
// `counter`, and must not carry out of its low word.
HWY_INLINE void philox_lanes(const Block& counter, const RoundKeys& keys, const Words& offsets,
                             WordBlock& out) {
  // Several vectors at once hide the latency of the multiplications, as registers allow.
  constexpr int kAtOnce = kLanes > 32 ? 8 : 4;
  for (int first = 0; first < kWideVectors; first += kAtOnce) {
    std::array<std::array<Wide, kWordsPerBlock>, kAtOnce> blocks;
    PITBOSS_UNROLL
    for (int i = 0; i < kAtOnce; ++i) {
      blocks[i] = {wide(counter[0]), wide(counter[1]) + offsets.vectors[first + i],
                   wide(counter[2]), wide(counter[3])};
    }
    PITBOSS_UNROLL
    for (const auto& [key0, key1] : keys.rounds) {
      PITBOSS_UNROLL
      for (auto& x : blocks) {
        const Wide product0 = multiply(x[0], wide(PHILOX_M4x32_0));
        const Wide product1 = multiply(x[2], wide(PHILOX_M4x32_1));
        x = {high_word(product1) ^ (x[1] ^ key0), product1, high_word(product0) ^ (x[3] ^ key1),
             product0};
      }
    }
    PITBOSS_UNROLL
    for (int i = 0; i < kAtOnce; ++i) {
      for (int word = 0; word < kWordsPerBlock; ++word) {
        out[word].vectors[first + i] = blocks[i][word];
      }
    }
  }
}

}  // namespace pitboss::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
