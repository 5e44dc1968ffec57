// Plays a round on the plain engine and writes down all that happens.
#pragma once

#include <functional>
#include <optional>
#include <variant>
#include <vector>

#include "core/game/counter.hpp"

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
  int units = 1;               // the bet
  std::optional<int> count{};  // before the deal, if one is kept

  Winnings winnings(const Rules& rules) const {
    const Winnings won = round.winnings(rules);
    return {won.half_bets * units, won.blackjacks * units};
  }
};

struct Player {
  std::function<Action(const Round&)> decide;  // must choose an allowed action
  std::function<bool(const Round&)> insures;
};

using NextCard = std::function<Card(const Round&)>;

Transcript play_round(const Rules& rules, const Player& player, const NextCard& next_card);

// Plays round after round from a shoe, and keeps the count if there is a counter.
class Watcher {
 public:
  Watcher(const Rules& rules, const std::optional<Counter>& counter);

  // Bets units().
  Transcript play(const Player& player, const NextCard& next_card);
  // Between rounds. A shoe that runs out needs no call.
  void shuffle();

  // Plays by the chart, and by the counter's indices. The chart and this must outlive the player.
  Player following(const Chart& chart) const;

  const std::optional<ShoeCount>& count() const { return count_; }
  // What the counter's ramp would bet now.
  int units() const;

 private:
  Rules rules_;
  Counter counter_;
  std::optional<ShoeCount> count_;
};

}  // namespace pitboss
