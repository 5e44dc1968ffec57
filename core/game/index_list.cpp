#include "core/game/index_list.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pitboss {
namespace {

// Every kind of hand that a row's indices may govern.
std::vector<Hand> hands_of(const Rules& rules, Row row) {
  const Total total = row.total();
  std::vector<Hand> hands;
  for (const Card first : kCards) {
    for (const Card second : kCards) {
      const Hand hand = hand_of(first, second);
      if (hand.total == total && (hand.pair || !row.is_pair())) {
        hands.push_back(hand);
        if (rules.max_hands > 1) hands.push_back(split_hand(first).plus(second));
      }
      for (const Card third : kCards) {
        if (!row.is_pair() && hand.plus(third).total == total) hands.push_back(hand.plus(third));
      }
    }
  }
  return hands;
}

}  // namespace

bool changes_a_play(const Rules& rules, const Chart& chart, const CountLevels& levels,
                    const Indices& with, const ListedIndex& index) {
  if (!index.hand) return offers_insurance(rules, Card::ace);
  Indices without = with;
  without.at(*index.hand, index.upcard, index.decision()) = {};
  return std::ranges::any_of(hands_of(rules, *index.hand), [&](const Hand& hand) {
    const Actions allowed = allowed_actions(rules, hand, hand.from_split ? 2 : 1);
    for (int count = levels.lowest(); count <= levels.highest(); ++count) {
      if (decide(rules, chart, with, hand, allowed, index.upcard, count) !=
          decide(rules, chart, without, hand, allowed, index.upcard, count)) {
        return true;
      }
    }
    return false;
  });
}

Action ListedIndex::decision() const {
  return instead_of.value_or(action == Action::stand ? Action::hit : action);
}

Index ListedIndex::index() const {
  return !hand || decision() == action ? Index::from(count) : Index::below(count);
}

std::string name(const ListedIndex& index) {
  if (!index.hand) return "insurance";
  return fmt::format("{} against {}: {}", name(*index.hand), name(index.upcard),
                     name(index.action));
}

Indices to_indices(const std::vector<ListedIndex>& list) {
  Indices indices;
  for (const ListedIndex& listed : list) {
    (listed.hand ? indices.at(*listed.hand, listed.upcard, listed.decision()) : indices.insurance) =
        listed.index();
  }
  return indices;
}

std::vector<ListedIndex> illustrious_18() {
  using enum Action;
  using enum Card;
  const auto hard = [](int value) { return Row::of_total(hard_total(value)); };
  const Row tens = Row::of_pair(ten);
  // clang-format off
  return {{.hand = std::nullopt, .count = 3},
          {hard(16), ten, stand, 0},        {hard(15), ten, stand, 4},
          {tens, five, split, 5},           {tens, six, split, 4},
          {hard(10), ten, double_down, 4},  {hard(12), three, stand, 2},
          {hard(12), two, stand, 3},        {hard(11), ace, double_down, 1},
          {hard(9), two, double_down, 1},   {hard(10), ace, double_down, 4},
          {hard(9), seven, double_down, 3}, {hard(16), nine, stand, 5},
          {hard(13), two, stand, -1},       {hard(12), four, stand, 0},
          {hard(12), five, stand, -2},      {hard(12), six, stand, -1},
          {hard(13), three, stand, -2},
          {hard(14), ten, surrender, 3},    {hard(15), ten, surrender, 0},
          {hard(15), nine, surrender, 2},   {hard(15), ace, surrender, 1}};
  // clang-format on
}

bool illustrious_suits(const Rules& rules, const ListedIndex& index) {
  if (!index.hand || (index.upcard != Card::ten && index.upcard != Card::ace)) return true;
  if (index.action == Action::surrender) return rules.surrender != Surrender::early;
  return index.action != Action::double_down || rules.hole_card != HoleCard::none;
}

}  // namespace pitboss
