#include "core/exact/deal_odds.hpp"

#include <algorithm>

namespace pitboss::exact {
namespace {

void add_shapes(const Rules& rules, Card pair, int hands, int unpaired,
                std::vector<SplitShape>& shapes) {
  const Hand paired = split_hand(pair).plus(pair);
  if (unpaired < hands && allowed_actions(rules, paired, hands).has(Action::split)) {
    add_shapes(rules, pair, hands, unpaired + 1, shapes);
    add_shapes(rules, pair, hands + 1, unpaired, shapes);
    return;
  }
  const auto same = std::ranges::find_if(shapes, [&](const SplitShape& shape) {
    return shape.hands == hands && shape.unpaired == unpaired;
  });
  if (same == shapes.end()) {
    shapes.push_back({hands, unpaired, 1});
  } else {
    ++same->orders;
  }
}

// The other hands of a split add at most two cards each.
using Factorials = std::array<double, DealOdds::kMostCards + 2 * kMaxHands>;

// The ways to draw 0, 1, 2... cards in order from `count`.
Factorials falling_factorials(int count, int taken_by_a_draw) {
  Factorials ways{1.0};
  for (int drawn = 1; drawn < std::ssize(ways); ++drawn) {
    ways[drawn] = ways[drawn - 1] * std::max(count - (drawn - 1) * taken_by_a_draw, 0);
  }
  return ways;
}

}  // namespace

std::vector<SplitShape> split_shapes(const Rules& rules, Card pair) {
  std::vector<SplitShape> shapes;
  add_shapes(rules, pair, 2, 0, shapes);
  return shapes;
}

DealOdds::DealOdds(const Composition& shoe, Card focus) : shoe_(shoe), focus_(focus) {
  for (const Card card : kCards) {
    auto& ways = ways_[column(card)];
    const Factorials drawn = falling_factorials(shoe.count(card), shoe.taken_by_a_draw());
    std::copy_n(drawn.begin(), ways.size(), ways.begin());
    if (card == focus) ways.fill(1);
  }
}

// Any focus would do; hands hold few tens, which keeps the part of the table in use small.
DealOdds::DealOdds(const Composition& shoe) : DealOdds(shoe, Card::ten) { add_case(1, 0, 0); }

DealOdds::DealOdds(const Composition& shoe, const Rules& rules, Card pair, SecondCard second)
    : DealOdds(shoe, pair) {
  for (const auto [hands, unpaired, orders] : split_shapes(rules, pair)) {
    // This hand took its second card when no more splits were allowed, or else before that.
    add_case(orders * (hands - unpaired), hands - 1, unpaired);
    if (second == SecondCard::unpaired) add_case(orders * unpaired, hands - 1, unpaired - 1);
  }
}

double DealOdds::other_ranks_factor(const CardSet& set) const {
  double ways = 1;
  for (int rank = 0; rank < kRanks; ++rank) ways *= ways_[rank][set.counts[rank]];
  return ways;
}

// Adds the case where other hands hold so many cards of the focus rank, and of any other ranks.
void DealOdds::add_case(int times, int focus_elsewhere, int others_elsewhere) {
  if (times == 0) return;
  const int step = shoe_.taken_by_a_draw();
  const Factorials focus_ways = falling_factorials(shoe_.count(focus_), step);
  const Factorials all_ways = falling_factorials(shoe_.size(), step);
  for (int others = 0; others < kMostCards; ++others) {
    const int others_left = shoe_.size() - shoe_.count(focus_) - others * step;
    double ways = times;
    for (int drawn = 0; drawn < others_elsewhere; ++drawn) {
      ways *= std::max(others_left - drawn * step, 0);
    }
    for (int focused = 0; focused + others < kMostCards; ++focused) {
      const double deals = all_ways[focused + others + focus_elsewhere + others_elsewhere];
      if (deals == 0) break;
      joint_[place(focused, focused + others)] +=
          ways * focus_ways[focused + focus_elsewhere] / deals;
    }
  }
}

}  // namespace pitboss::exact
