// The game and strategy of the `classroom` preset.
#pragma once

#include "core/game/thresholds.hpp"

namespace pitboss::test {

inline constexpr Rules kClassroomRules{.decks = kInfiniteDecks,
                                       .upcard = Upcard::shown,
                                       .blackjack = Blackjack::any_21,
                                       .both_bust = BothBust::push};

inline Chart classroom_chart() {
  const TotalByUpcard stands_on = {5, 7, 9, 11, 13, 15, 17, 18, 18, 18};
  return Thresholds{stands_on, stands_on}.chart();
}

}  // namespace pitboss::test
