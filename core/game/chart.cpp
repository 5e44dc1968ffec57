#include "core/game/chart.hpp"

#include <algorithm>

namespace pitboss {
namespace {

Code code_as_played(const Rules& rules, Code code, Actions allowed) {
  const Action first = interpret(rules, code, allowed);
  allowed.remove(first);
  const Action second = interpret(rules, code, allowed);
  switch (first) {
    case Action::stand: return Code::stand;
    case Action::hit: return Code::hit;
    case Action::split: return Code::split;
    case Action::double_down:
      return second == Action::hit ? Code::double_or_hit : Code::double_or_stand;
    case Action::surrender: return code;
  }
  return code;
}

}  // namespace

std::string name(Row row) {
  if (row.is_pair()) return std::string("P").append(name(row.pair_card()));
  return std::string(row.total().soft ? "S" : "H").append(std::to_string(row.total().value));
}

Chart as_played(const Rules& rules, const Chart& chart) {
  Chart played;
  for (const Row row : kRows) {
    const Hand hand = row.opening_hand();
    const Actions allowed = allowed_actions(rules, hand, 1);
    for (const Card upcard : kCards) {
      played.at(row, upcard) =
          code_as_played(rules, chart.at(row_for(hand, allowed), upcard), allowed);
    }
  }
  return played;
}

bool uses_upcard(const Rules& rules, const Chart& chart) {
  const Chart played = as_played(rules, chart);
  return std::ranges::any_of(kRows, [&](Row row) {
    return std::ranges::any_of(
        kCards, [&](Card upcard) { return played.at(row, upcard) != played.at(row, Card::ace); });
  });
}

}  // namespace pitboss
