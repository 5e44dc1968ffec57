// Every way that the dealer's hand can end. Nearly all the solver's time is spent here.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/exact/deal_odds.hpp"
#include "core/game/payout.hpp"

namespace pitboss::exact {

// A dealer's hand for each ending: 17 to 21, a natural, a bust.
inline constexpr std::array<Hand, 7> kEndings = {{{.total = hard_total(17), .cards = 3},
                                                  {.total = hard_total(18), .cards = 3},
                                                  {.total = hard_total(19), .cards = 3},
                                                  {.total = hard_total(20), .cards = 3},
                                                  {.total = hard_total(21), .cards = 3},
                                                  hand_of(Card::ace, Card::ten),
                                                  {.total = hard_total(22), .cards = 3}}};
inline constexpr int kNaturalEnding = 5;
inline constexpr int kBustEnding = 6;

// Requires a hand that draws no more.
constexpr int ending_of(const Rules& rules, const Hand& dealer) {
  if (is_natural(rules, dealer)) return kNaturalEnding;
  return dealer.total.bust() ? kBustEnding : dealer.total.value - kEndings.front().total.value;
}

constexpr double bets_won(const Rules& rules, const Hand& hand, const Hand& dealer) {
  return PointScale(rules).bets(settle(rules, hand, dealer));
}

using ByEnding = std::array<double, kEndings.size()>;
// The chance of the player's cards, the upcard and each ending together.
using EndingChances = ByEnding;

class DealerHands {
 public:
  // Player's hands are weighed this many at a time, in loops that compilers turn into vector code.
  static constexpr int kLanes = 8;

  // The hands that begin with any of these upcards.
  DealerHands(const Rules& rules, std::span<const Card> upcards);

  std::vector<EndingChances> chances(const DealOdds& odds, std::span<const SetId> hands) const;

 private:
  using Lanes = std::array<double, kLanes>;

  // The low cards of a dealer's hand, or the high ones. Many hands share each part.
  struct Part {
    std::uint16_t without_last;  // an earlier part
    std::uint8_t last_rank;
    std::uint8_t earlier_copies;  // of that rank
  };
  struct Term {
    double orders;  // in how many orders the dealer could draw these cards
    std::uint16_t low_part;
    std::uint16_t high_part;
    std::uint8_t cards;
    std::array<std::uint8_t, kRanks> counts;
  };
  // What a batch of player's hands leaves to the dealer.
  struct Factors {
    std::vector<Lanes> parts;
    std::vector<Lanes> joint;  // by DealOdds::place() of the dealer's cards
  };

  void add_term(int ending, const CardSet& set, double orders, std::vector<int>& part_of_set);
  int part(SetId id, std::vector<int>& part_of_set);
  void fill(Factors& factors, const DealOdds& odds, std::span<const SetId> batch) const;
  static Lanes sum(const std::vector<Term>& terms, const Factors& factors, int focus);

  std::vector<Part> parts_;
  // Busts are many, so their place holds the bare upcards, and they are found by subtraction.
  std::array<std::vector<Term>, kEndings.size()> terms_;
  // For each focus, the joint factors that some term uses.
  std::array<std::vector<int>, kRanks> joint_places_;
};

}  // namespace pitboss::exact
