// How candidates that only hit and stand can share their rounds. docs/kernel.md explains it.
#pragma once

#include <optional>
#include <vector>

#include "core/kernel/steps/tables.hpp"

namespace pitboss {

// A *part* is a piece of a strategy: some hands on which to stand, against some upcards. A *line*
// holds the outcome of each round that one part, or several together, would end.
struct SharingPlan {
  static constexpr int kPartsPerByte = 8;

  // A bit for each part, the first in the highest.
  struct Parts {
    HandTable stands{};    // by hand code
    SmallTable upcards{};  // by pips
  };

  // Two lines as one. Where both end a round, `sooner` ends it first.
  struct Overlay {
    int sooner;
    int later;
  };

  // The parts have the first lines, and each of `overlays` makes the next.
  int lines() const { return static_cast<int>(kPartsPerByte * parts.size() + overlays.size()); }

  std::vector<Parts> parts;
  std::vector<Overlay> overlays;
  std::vector<Overlay> candidates;
  HandTable keenest{};  // the folded code of a hand that some candidate hits; otherwise zero
};

// Nothing where the job cannot share its rounds, or would be no faster for it.
std::optional<SharingPlan> plan_sharing(const Job& job, const JobTables& tables);

}  // namespace pitboss
