#pragma once

#include <cstddef>
#include <cstdint>

#include "core/random/stream.hpp"

namespace pitboss {

// Evolution's own random numbers. They depend only on the seed, the use and the generation, so a
// checkpoint need not hold them.
class Dice {
 public:
  enum class Use : std::uint8_t { breeding, probing };

  Dice(std::uint64_t seed, Use use, int generation)
      : key_(ShoeAddress{.stream = {seed}}.key()),
        counter_{kNoPurpose | static_cast<std::uint32_t>(use),
                 static_cast<std::uint32_t>(generation), 0, 0} {}

  std::uint64_t bits() {
    ++counter_[2];
    const Block block = philox(counter_, key_);
    return std::uint64_t{block[0]} << 32 | block[1];
  }
  std::size_t below(std::size_t count) { return bits() % count; }
  bool one_in(std::size_t count) { return below(count) == 0; }
  // From -1 to 1.
  double either_way() { return static_cast<double>(bits() >> 11) * 0x1p-52 - 1; }

 private:
  // Where a shoe's counter has its Purpose, so that no word here is also a card's.
  static constexpr std::uint32_t kNoPurpose = 0xFFU << 24;

  PhiloxKey key_;
  Block counter_;
};

}  // namespace pitboss
