// How games make up a session.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/game/payout.hpp"

namespace pitboss {

// With these limits no tally can overflow: a round wins at most 16,000 points and a game has at
// most 139 rounds, so squared scores sum to less than 2^123.
inline constexpr int kMaxGames = 1'000'000;
inline constexpr std::uint64_t kMaxSessions = 1'000'000'000'000'000;
inline constexpr std::uint64_t kMaxGamesInAll = 1'000'000'000'000'000'000;
inline constexpr int kMaxPayoutTerm = 1000;

// Every shuffle in one form. A session is some passes. A pass begins with a fresh shoe, follows it
// with others as cards run out, and begins a round while fewer than `start_limit` cards are dealt.
struct SessionLayout {
  int passes = 1;
  int start_limit = 1;

  // Shoes are numbered so that each game begins with the same one under every shuffle.
  constexpr std::uint32_t shoe_after(std::uint32_t shoe) const { return shoe + passes; }
};

constexpr SessionLayout session_layout(const Rules& rules, int games) {
  if (rules.game_is_one_round()) return {.passes = games, .start_limit = 1};
  if (rules.shuffle == Shuffle::cut_card) return {.passes = games, .start_limit = rules.cut_card()};
  return {.passes = 1, .start_limit = games * rules.shoe_cards()};
}

// An upper bound on a session's rounds.
constexpr std::int64_t most_rounds(const Rules& rules, int games) {
  const SessionLayout layout = session_layout(rules, games);
  return std::int64_t{layout.passes} * ((layout.start_limit - 1) / rules.opening_cards() + 1);
}

}  // namespace pitboss
