// What each code would gain in one cell of a chart, while the other cells stay as they are.
#pragma once

#include <array>
#include <vector>

#include "core/exact/seat.hpp"
#include "core/game/chart.hpp"

namespace pitboss::exact {

// Hands are summed by what they may do, since that is all that a code's meaning depends on.
class CellTally {
 public:
  using Gains = std::array<double, kActions.size()>;

  explicit CellTally(const Rules& rules) : rules_(&rules) {}

  // `chance` is that of having to make this decision, and is already a factor of the gains.
  void add(Actions allowed, double chance, const Gains& gains);

  double gain(Code code) const;
  // The chance of a hand that the two codes would play differently.
  double chance_of_difference(Code one, Code other) const;
  // The same hands, if they could neither double nor surrender.
  CellTally for_second_letters() const;

 private:
  struct Group {
    Actions allowed;
    double chance = 0;
    Gains gains{};
  };

  const Rules* rules_;
  std::vector<Group> groups_;
};

// The codes that as_played() leaves in a row, simplest first.
std::vector<Code> codes_for(const Rules& rules, Row row);

// Whether two codes of a row differ in their first action, and in no more than they must.
bool are_rivals(const Rules& rules, Row row, Code one, Code other);

}  // namespace pitboss::exact
