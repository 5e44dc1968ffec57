// Where random bits come from. Every word is a pure function of its address, so any thread or
// device can produce any session alone.
#pragma once

#include <Random123/philox.h>

#include <array>
#include <cstdint>

#include "core/portability.hpp"

namespace pitboss {

// Raised by any change to dealing, since that changes every result.
inline constexpr int kStreamVersion = 1;

// Streams of different purposes share no cards.
enum class Purpose : std::uint8_t { report, search, select };

struct Stream {
  std::uint64_t seed = 1;
  Purpose purpose = Purpose::report;
};

inline constexpr int kWordsPerBlock = 4;
using Block = std::array<std::uint32_t, kWordsPerBlock>;
using PhiloxKey = std::array<std::uint32_t, 2>;

// Philox4x32-10.
PITBOSS_HOST_DEVICE inline Block philox(const Block& counter, const PhiloxKey& key) {
  const auto out =
      r123::Philox4x32()({{counter[0], counter[1], counter[2], counter[3]}}, {{key[0], key[1]}});
  return {out[0], out[1], out[2], out[3]};
}

// One shoe of one session.
struct ShoeAddress {
  Stream stream;
  std::uint64_t session = 0;
  std::uint32_t shoe = 0;

  constexpr PhiloxKey key() const {
    return {static_cast<std::uint32_t>(stream.seed), static_cast<std::uint32_t>(stream.seed >> 32)};
  }
  // Philox's first round multiplies words 0 and 2 only. Keeping the session out of them lets
  // neighbouring sessions share most of the first three rounds.
  constexpr Block counter(std::uint32_t block, std::uint32_t attempt = 0) const {
    return {block | attempt << 8 | static_cast<std::uint32_t>(stream.purpose) << 24,
            static_cast<std::uint32_t>(session), shoe, static_cast<std::uint32_t>(session >> 32)};
  }
};

}  // namespace pitboss
