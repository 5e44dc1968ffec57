#pragma once

#include <array>
#include <span>

#include "core/game/rules.hpp"

namespace pitboss {

// Cards with more pips than this finish any round: every hand may take a ten on 20, and the dealer
// still draws on 16.
constexpr int most_pips_in_unfinished_round(int hands) { return hands * 30 + 16; }
static_assert(!dealer_draws({.soft17 = Soft17::hit}, hard_total(17)));

template <class Count>
constexpr int pips(const std::array<Count, kRanks>& counts) {
  int sum = 0;
  for (const Card card : kCards) sum += counts[column(card)] * pips(card);
  return sum;
}

// The cards that a round is dealt from.
class Composition {
 public:
  // The rules' full shoe, less some cards. Removal leaves an infinite deck as it was.
  // Throws InputError if the shoe does not hold those cards, or a round could use up the rest.
  explicit Composition(const Rules& rules, std::span<const Card> removed = {});

  // An infinite deck has the counts of one deck, and a draw takes nothing from them.
  int count(Card card) const { return counts_[column(card)]; }
  int size() const;
  int taken_by_a_draw() const { return infinite_ ? 0 : 1; }

  // Throws InputError unless all these cards can be dealt together.
  void require(std::span<const Card> cards) const;
  // Throws as the constructor does.
  Composition without(std::span<const Card> cards) const;

 private:
  void remove(std::span<const Card> cards);

  std::array<int, kRanks> counts_{};
  bool infinite_;
  int max_hands_;
};

}  // namespace pitboss
