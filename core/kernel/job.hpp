#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "core/game/chart.hpp"
#include "core/game/opening.hpp"
#include "core/game/session.hpp"
#include "core/random/stream.hpp"

namespace pitboss {

// Sessions [begin, end), numbered from 0.
struct SessionRange {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;

  constexpr std::uint64_t size() const { return end - begin; }
};

// What to simulate. Every candidate plays the same shoes.
struct Job {
  Rules rules;
  int games = 12;
  Stream stream{};
  std::span<const Chart> candidates{};
  bool details = false;  // whether to tally single rounds and the histogram of scores too
  std::optional<ForcedOpening> opening{};
};

}  // namespace pitboss
