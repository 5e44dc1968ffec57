// The chance that one hand and the dealer's are dealt given cards, in one given order.
//
// Without a split it is a falling factorial for each rank, over one for the whole shoe. After a
// split the other hands must have had the second cards that made so many hands; whatever else they
// draw changes nothing on average. That depends only on how many of the given cards have the pair's
// rank and how many there are in all, so one small table covers every way of resplitting.
#pragma once

#include <array>
#include <vector>

#include "core/exact/card_set.hpp"
#include "core/exact/composition.hpp"

namespace pitboss::exact {

// How a split may end, when a pair is split again whenever it may be.
struct SplitShape {
  int hands;
  int unpaired;  // hands whose second card did not pair, at a time when a pair would have split
  int orders;    // how many sequences of second cards end so
};

std::vector<SplitShape> split_shapes(const Rules& rules, Card pair);

// Whether a split hand's second card makes another pair, which it must then play as a total.
enum class SecondCard : std::uint8_t { unpaired, paired };

class DealOdds {
 public:
  // More than the longest hand and the dealer's longest together.
  static constexpr int kMostCards = 36;

  // For a hand that was not split.
  explicit DealOdds(const Composition& shoe);
  // For a hand of a split pair, summed over all the hands that it might be.
  DealOdds(const Composition& shoe, const Rules& rules, Card pair, SecondCard second);

  const Composition& shoe() const { return shoe_; }
  // The rank that the joint factor accounts for.
  Card focus() const { return focus_; }

  // The chance is the product of two factors, each of both hands' cards together.
  double other_ranks_factor(const CardSet& set) const;
  // The joint factors of these cards and more, by the place() of the further cards.
  const double* joint_factors_from(int focus_cards, int cards) const {
    return &joint_[place(focus_cards, cards)];
  }
  static constexpr int place(int focus_cards, int cards) {
    return focus_cards * kMostCards + cards;
  }

 private:
  DealOdds(const Composition& shoe, Card focus);
  void add_case(int times, int focus_elsewhere, int others_elsewhere);

  Composition shoe_;
  Card focus_;
  // The ways to draw so many cards of each rank, in order; 1 for the focus.
  std::array<std::array<double, kTwentyOne + 1>, kRanks> ways_{};
  std::array<double, kMostCards * kMostCards> joint_{};
};

}  // namespace pitboss::exact
