// Random games that are small enough to play out in every possible way, on the plain engine.
#pragma once

#include <functional>
#include <random>
#include <span>
#include <vector>

#include "core/exact/composition.hpp"
#include "core/game/round.hpp"

namespace pitboss::test {

class SmallGames {
 public:
  explicit SmallGames(int seed) : bits_(seed) {}

  // For two decks.
  Rules rules();
  // A few ranks of the rules' shoe, with few more cards than a round can need.
  Composition small_shoe(const Rules& rules);
  // Splits often, and uses the upcard only if it is shown.
  Chart chart(const Rules& rules);
  // One of the shoe's ranks.
  Card card(const Composition& shoe);

 private:
  int below(int limit) { return static_cast<int>(bits_() % limit); }

  std::mt19937 bits_;
};

// Chooses for a round that awaits a decision. `held` is the cards of the hand being played.
using Player = std::function<Action(const Round&, std::span<const Card> held)>;

struct Enumerated {
  double ev = 0;
  double natural = 0;         // the chance that the dealer shows one
  double ev_of_naturals = 0;  // those rounds' part of ev
};
// Sums over every order of the shoe, for a round that begins with the given cards.
Enumerated enumerate(const Rules& rules, const Composition& shoe, const Player& player,
                     std::span<const Card> first_cards = {});

double enumerated_ev(const Rules& rules, const Composition& shoe, const Chart& chart);

}  // namespace pitboss::test
