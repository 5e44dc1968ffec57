// Plays that change with the count.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/game/chart.hpp"

namespace pitboss {

// A hand settles these in turn, and stands if it does none.
inline constexpr std::array kDecisions = {Action::surrender, Action::split, Action::double_down,
                                          Action::hit};

// The counts at which something is done.
struct Index {
  enum class When : std::uint8_t { unset, from, below };

  When when = When::unset;
  std::int16_t count = 0;

  static constexpr Index from(int count) { return {When::from, static_cast<std::int16_t>(count)}; }
  static constexpr Index below(int count) {
    return {When::below, static_cast<std::int16_t>(count)};
  }

  constexpr bool is_set() const { return when != When::unset; }
  constexpr bool holds_at(int now) const {
    return is_set() && (now >= count) == (when == When::from);
  }
  constexpr bool operator==(const Index&) const = default;
};

// Where a decision has no index, the chart makes it.
class Indices {
 public:
  // `decision` is one of kDecisions: to stand from some count is to hit below it.
  constexpr Index& at(Row row, Card upcard, Action decision) {
    return cells_[row.index()][column(upcard)][static_cast<int>(decision) - 1];
  }
  constexpr Index at(Row row, Card upcard, Action decision) const {
    return cells_[row.index()][column(upcard)][static_cast<int>(decision) - 1];
  }
  constexpr bool any_at(Row row, Card upcard) const {
    return std::ranges::any_of(cells_[row.index()][column(upcard)], &Index::is_set);
  }

  constexpr bool operator==(const Indices&) const = default;

  Index insurance;

 private:
  std::array<std::array<std::array<Index, kDecisions.size()>, kRanks>, Row::kCount> cells_{};
};

// The index that governs one decision of a hand. A pair that is not split takes its total's, where
// it has none of its own.
constexpr Index governing_index(const Rules& rules, const Chart& chart, const Indices& indices,
                                const Hand& hand, Actions allowed, Card upcard, int count,
                                Action decision) {
  const Row row = row_for(hand, allowed);
  const Index own = indices.at(row, upcard, decision);
  if (own.is_set() || !row.is_pair()) return own;
  const Index to_split = indices.at(row, upcard, Action::split);
  const bool splits =
      to_split.is_set() ? to_split.holds_at(count)
                        : interpret(rules, chart.at(row, upcard), {Action::split}) == Action::split;
  return splits ? own : indices.at(Row::of_total(hand.total), upcard, decision);
}

constexpr Action decide(const Rules& rules, const Chart& chart, const Indices& indices,
                        const Hand& hand, Actions allowed, Card upcard, int count) {
  Actions called_for;
  Actions left_to_chart = allowed;
  for (const Action decision : kDecisions) {
    const Index index =
        governing_index(rules, chart, indices, hand, allowed, upcard, count, decision);
    called_for.add_if(allowed.has(decision) && index.holds_at(count), decision);
    if (index.is_set() && !index.holds_at(count)) left_to_chart.remove(decision);
  }
  called_for.add_if(true, decide(rules, chart, hand, left_to_chart, upcard));
  for (const Action decision : kDecisions) {
    if (called_for.has(decision)) return decision;
  }
  return Action::stand;
}

}  // namespace pitboss
