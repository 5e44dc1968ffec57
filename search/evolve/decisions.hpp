// The decisions that a chart meets in play, and how to deal each of them again.
#pragma once

#include <functional>
#include <vector>

#include "core/game/chart.hpp"
#include "core/game/opening.hpp"
#include "core/random/stream.hpp"

namespace pitboss {

struct Decision {
  Row row;
  Card upcard = Card::ace;
  Actions allowed;
  CardCounts gone{};  // the cards on the table

  // A round that begins with this decision. Two cards stand in for a longer hand.
  ForcedOpening opening() const;
  // The chart, changed so that it begins opening() with this action.
  Chart beginning_with(Action action, const Rules& rules, Chart chart) const;
};

// One decision for each set of actions that a hand in this cell may have, with no cards gone but
// those of its opening. None if the rules never use the cell.
std::vector<Decision> decisions_in(const Rules& rules, Row row, Card upcard);

// Plays rounds from fresh shoes, and reports each decision. Nobody looks for a dealer's natural
// first, since a forced opening's value includes those rounds too.
void for_each_decision(Rules rules, const Chart& chart, Stream stream, int rounds,
                       const std::function<void(const Decision&)>& visit);

}  // namespace pitboss
