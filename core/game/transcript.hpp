// Plays a round on the plain engine and writes down all that happens.
#pragma once

#include <functional>
#include <variant>
#include <vector>

#include "core/game/round.hpp"

namespace pitboss {

struct Event {
  static constexpr int kDealer = -1;
  struct Insurance {};

  int hand;  // from 0, or kDealer
  std::variant<Card, Action, Insurance> what;
};

struct Transcript {
  Round round;
  std::vector<Event> events;
};

struct Player {
  std::function<Action(const Round&)> decide;  // must choose an allowed action
  std::function<bool(const Round&)> insures;
};

// Both arguments must outlive the player.
Player chart_player(const Rules& rules, const Chart& chart);

Transcript play_round(const Rules& rules, const Player& player,
                      const std::function<Card(const Round&)>& next_card);

}  // namespace pitboss
