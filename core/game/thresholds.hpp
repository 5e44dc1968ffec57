#pragma once

#include <array>
#include <cstdint>

#include "core/game/chart.hpp"

namespace pitboss {

// One total for each upcard, in the order of kCards.
using TotalByUpcard = std::array<std::uint8_t, kRanks>;

constexpr TotalByUpcard for_every_upcard(int total) {
  TotalByUpcard totals{};
  totals.fill(static_cast<std::uint8_t>(total));
  return totals;
}

constexpr bool is_uniform(const TotalByUpcard& totals) {
  return totals == for_every_upcard(totals.front());
}

// A short way to write a chart: stand on these totals and above, and otherwise hit.
struct Thresholds {
  TotalByUpcard hard = for_every_upcard(17);
  TotalByUpcard soft = for_every_upcard(17);

  constexpr Chart chart() const {
    Chart chart;
    for (const Row row : kRows) {
      const Total total = row.total();
      const TotalByUpcard& stands_on = total.soft ? soft : hard;
      for (const Card upcard : kCards) {
        const bool hits = total.value < stands_on[column(upcard)] && total.value < kTwentyOne;
        chart.at(row, upcard) = hits ? Code::hit : Code::stand;
      }
    }
    return chart;
  }

  constexpr bool operator==(const Thresholds&) const = default;
};

constexpr Thresholds stand_on(int hard, int soft) {
  return {for_every_upcard(hard), for_every_upcard(soft)};
}

}  // namespace pitboss
