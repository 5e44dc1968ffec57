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

template <class Predicate>
bool every_cell(Predicate holds) {
  return std::ranges::all_of(kRows, [&](Row row) {
    return std::ranges::all_of(kCards, [&](Card upcard) { return holds(row, upcard); });
  });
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
  return !every_cell(
      [&](Row row, Card upcard) { return played.at(row, upcard) == played.at(row, Card::ace); });
}

bool only_hits_and_stands(const Rules& rules, const Chart& chart) {
  const Chart played = as_played(rules, chart);
  return every_cell([&](Row row, Card upcard) {
    const Code code = played.at(row, upcard);
    return (code == Code::hit || code == Code::stand) &&
           code == played.at(Row::of_total(row.total()), upcard);
  });
}

}  // namespace pitboss
