// A person at the table. docs/play.md describes it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "apps/play/coach.hpp"
#include "apps/play/dealer.hpp"
#include "apps/play/keyboard.hpp"
#include "core/exact/onlooker.hpp"
#include "core/game/transcript.hpp"

namespace pitboss {

enum class Hints : std::uint8_t { on, mistakes, off };

class Game {
 public:
  static constexpr double kLeastBet = 1e-6;
  static constexpr double kLargestBankroll = 1e12;

  Game(const Experiment& experiment, double bankroll, Hints hints);

  // Until the player leaves or has nothing left. Then sums up.
  void play();

 private:
  using Faces = std::vector<Face>;

  void play_round();
  void ask_bet();
  Card deal(const Round& round);
  Action ask_action(const Round& round);
  bool ask_insurance(const Round& round);
  // `dear` are options that the rules allow and the bankroll does not.
  Option ask(const Dilemma& dilemma, const std::vector<Option>& dear);
  // False unless the answer was a request for the count.
  bool show_count(const std::string& answer) const;
  void show_table(const Round& round) const;
  bool can_add(double bets) const;

  Experiment experiment_;
  Hints hints_;
  double first_bankroll_;
  double bankroll_;  // before this round
  double bet_;
  std::uint64_t rounds_ = 0;  // that are over

  Keyboard keyboard_;
  Dealer dealer_;
  Watcher watcher_;
  Onlooker onlooker_;
  Coach coach_;

  // This round.
  double staked_ = 0;  // in bets
  std::vector<Faces> hands_;
  Faces dealers_;
};

}  // namespace pitboss
