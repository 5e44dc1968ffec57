// A strategy as a chart, and what its cells mean under the rules.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/game/rules.hpp"

namespace pitboss {

// A chart's cell. The second action applies where the first is not allowed.
enum class Code : std::uint8_t {
  stand,
  hit,
  double_or_hit,
  double_or_stand,
  split,
  split_or_hit,  // these three split only where doubling after a split is allowed
  split_or_double,
  split_or_stand,
  surrender_or_hit,
  surrender_or_stand,
  surrender_or_split,
};
inline constexpr int kCodes = 11;

constexpr std::string_view name(Code code) {
  constexpr std::array<std::string_view, kCodes> kNames = {"S",  "H",  "Dh", "Ds", "P", "Ph",
                                                           "Pd", "Ps", "Rh", "Rs", "Rp"};
  return kNames[static_cast<int>(code)];
}

// A code whose first choice is this action.
constexpr Code code_for(Action action) {
  constexpr std::array<Code, kActions.size()> kCodeOf = {
      Code::stand, Code::hit, Code::double_or_hit, Code::split, Code::surrender_or_hit};
  return kCodeOf[static_cast<int>(action)];
}

constexpr bool only_for_pairs(Code code) {
  return (code >= Code::split && code <= Code::split_or_stand) || code == Code::surrender_or_split;
}

// A chart's row: H4 to H21, S12 to S21, P2 to P10, PA, numbered in that order.
class Row {
 public:
  static constexpr int kFirstSoft = 18;
  static constexpr int kFirstPair = 28;
  static constexpr int kCount = kFirstPair + kRanks;

  constexpr Row() = default;
  constexpr explicit Row(int index) : index_(index) {}
  static constexpr Row of_total(Total total) {
    return Row(total.soft ? kFirstSoft + total.value - 12 : total.value - 4);
  }
  static constexpr Row of_pair(Card card) { return Row(kFirstPair + column(card)); }

  constexpr int index() const { return index_; }
  constexpr bool is_pair() const { return index_ >= kFirstPair; }
  constexpr Card pair_card() const { return kCards[index_ - kFirstPair]; }
  constexpr Total total() const {
    if (is_pair()) return hand_of(pair_card(), pair_card()).total;
    return index_ >= kFirstSoft ? soft_total(index_ - kFirstSoft + 12) : hard_total(index_ + 4);
  }
  // The hand that has this row's first decision.
  constexpr Hand opening_hand() const {
    return is_pair() ? hand_of(pair_card(), pair_card()) : Hand{.total = total(), .cards = 2};
  }

  constexpr bool operator==(const Row&) const = default;

 private:
  int index_ = 0;
};

inline constexpr auto kRows = [] {
  std::array<Row, Row::kCount> rows;
  for (int index = 0; index < Row::kCount; ++index) rows[index] = Row(index);
  return rows;
}();

// "H16", "S18", "PA".
std::string name(Row row);

// A new chart stands on everything.
class Chart {
 public:
  constexpr Code& at(Row row, Card upcard) { return cells_[row.index()][column(upcard)]; }
  constexpr Code at(Row row, Card upcard) const { return cells_[row.index()][column(upcard)]; }

  constexpr bool operator==(const Chart&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(cells_);
  }

 private:
  std::array<std::array<Code, kRanks>, Row::kCount> cells_{};
};

// The action that a code calls for, among those allowed.
constexpr Action interpret(const Rules& rules, Code code, Actions allowed) {
  const auto prefer = [allowed](Action first, Action otherwise) {
    return allowed.has(first) ? first : otherwise;
  };
  const Action hit = prefer(Action::hit, Action::stand);
  const Action split = prefer(Action::split, Action::stand);
  const bool das = rules.double_after_split && rules.doubling != Doubling::none;
  switch (code) {
    case Code::stand: return Action::stand;
    case Code::hit: return hit;
    case Code::double_or_hit: return prefer(Action::double_down, hit);
    case Code::double_or_stand: return prefer(Action::double_down, Action::stand);
    case Code::split: return split;
    case Code::split_or_hit: return das ? split : hit;
    case Code::split_or_double: return das ? split : prefer(Action::double_down, hit);
    case Code::split_or_stand: return das ? split : Action::stand;
    case Code::surrender_or_hit: return prefer(Action::surrender, hit);
    case Code::surrender_or_stand: return prefer(Action::surrender, Action::stand);
    case Code::surrender_or_split: return prefer(Action::surrender, split);
  }
  return Action::stand;
}

// A pair that may be split uses its P row; every other hand uses the row of its total.
constexpr Row row_for(const Hand& hand, Actions allowed) {
  return allowed.has(Action::split) ? Row::of_pair(hand.first) : Row::of_total(hand.total);
}

constexpr Action decide(const Rules& rules, const Chart& chart, const Hand& hand, Actions allowed,
                        Card upcard) {
  return interpret(rules, chart.at(row_for(hand, allowed), upcard), allowed);
}

// The same play, with nothing left in any cell that these rules forbid. Rows that the rules never
// reach play as their totals do.
Chart as_played(const Rules& rules, const Chart& chart);

// Whether play under these rules differs from one upcard to another.
bool uses_upcard(const Rules& rules, const Chart& chart);

}  // namespace pitboss
