// Indices as people list them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/game/count.hpp"
#include "core/game/indices.hpp"

namespace pitboss {

// Take `action` at `count` or above, and below it do not.
struct ListedIndex {
  std::optional<Row> hand;  // none for insurance
  Card upcard = Card::ace;
  Action action = Action::stand;
  int count = 0;
  // For the few plays that a high count gives up: one of kDecisions, taken only below `count`.
  std::optional<Action> instead_of{};

  // Which of kDecisions it settles.
  Action decision() const;
  Index index() const;
  std::string action_name() const { return hand ? std::string(name(action)) : "insure"; }
};

// "H16 against 10: stand".
std::string name(const ListedIndex& index);

Indices to_indices(const std::vector<ListedIndex>& list);

// Whether any play, at any count, would differ without this one of the indices.
bool changes_a_play(const Rules& rules, const Chart& chart, const CountLevels& levels,
                    const Indices& with, const ListedIndex& index);

// Don Schlesinger's Illustrious 18, with insurance, and his Fab 4 surrenders. They are for Hi-Lo.
std::vector<ListedIndex> illustrious_18();
// They were made for a dealer who peeks, and for late surrender or none.
bool illustrious_suits(const Rules& rules, const ListedIndex& index);

}  // namespace pitboss
