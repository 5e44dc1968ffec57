// Seeded random rules and strategies, for property tests.
#pragma once

#include <cstdint>
#include <random>

#include "core/game/counter.hpp"
#include "core/game/thresholds.hpp"

namespace pitboss::test {

class RandomGames {
 public:
  explicit RandomGames(std::uint64_t seed) : bits_(seed) {}

  // From `low` to `high` inclusive; the same with every standard library.
  int between(int low, int high) { return low + static_cast<int>(bits_() % (high - low + 1)); }
  std::uint64_t bits() { return bits_(); }

  Rules hit_or_stand_rules();
  Rules casino_rules();
  Thresholds thresholds(bool by_upcard);
  // Any code in any cell that can hold it.
  Chart chart();
  ForcedOpening opening();
  // Any tags, convention, ramp and indices.
  Counter counter(int decks);

 private:
  Indices indices(const CountLevels& levels);

  template <class Enum>
  Enum up_to(Enum last) {
    return static_cast<Enum>(between(0, static_cast<int>(last)));
  }

  std::mt19937_64 bits_;
};

}  // namespace pitboss::test
