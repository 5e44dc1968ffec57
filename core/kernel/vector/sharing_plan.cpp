#include "core/kernel/vector/sharing_plan.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

namespace pitboss {
namespace {

using Hands = std::uint64_t;  // a bit for each hand code

// A hard hand of 12 or more never again becomes soft or small. So whatever stands on a hand that is
// still `early` stands before anything that waits for a later one.
constexpr Hands early_hands() {
  Hands hands = 0;
  for (int code = 0; code < hand_code::kTotals; ++code) {
    const Total total = hand_code::total_of(code);
    if (total.soft || total.value < 12) hands |= Hands{1} << code;
  }
  return hands;
}

std::array<Hands, kRanks> stands_by_upcard(const ChartTables& chart) {
  std::array<Hands, kRanks> stands{};
  for (int at = 0; at < kRanks; ++at) {
    for (int code = 0; code < hand_code::kCount; ++code) {
      stands[at] |= Hands{((chart.hits[at / 8][code] >> at % 8) & 1) == 0} << code;
    }
  }
  return stands;
}

// A value for each candidate, as a list of the distinct ones and each candidate's place in it.
template <class Value>
struct Distinct {
  explicit Distinct(const std::vector<Value>& all) : values(all) {
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    for (const Value& value : all) {
      places.push_back(static_cast<int>(std::ranges::lower_bound(values, value) - values.begin()));
    }
  }

  // Where the values are given lines from `first` on.
  std::vector<int> lines_from(int first) const {
    std::vector<int> lines = places;
    for (int& line : lines) line += first;
    return lines;
  }

  std::vector<Value> values;
  std::vector<int> places;
};

// Upcards against which each candidate plays its early hands alike, or else its later ones.
struct Region {
  std::vector<Card> upcards;
  std::vector<Hands> stands;  // by candidate
};

// In the order in which they overlay each other.
std::vector<Region> regions_of(const JobTables& tables) {
  std::vector<std::array<Hands, kRanks>> stands;
  stands.reserve(tables.charts.size());
  for (const ChartTables& chart : tables.charts) stands.push_back(stands_by_upcard(chart));

  std::vector<Region> regions;
  for (const Hands phase : {~early_hands(), early_hands()}) {
    const auto first_of_phase = std::ssize(regions);
    for (const Card upcard : kCards) {
      Region region{{upcard}, {}};
      for (const auto& by_upcard : stands) {
        region.stands.push_back(by_upcard[column(upcard)] & phase);
      }
      const auto alike = std::ranges::find(regions.begin() + first_of_phase, regions.end(),
                                           region.stands, &Region::stands);
      if (alike == regions.end()) {
        regions.push_back(std::move(region));
      } else {
        alike->upcards.push_back(upcard);
      }
    }
  }
  return regions;
}

using Layer = std::vector<int>;  // each candidate's line

// Returns a layer for each region.
std::vector<Layer> add_parts(const std::vector<Region>& regions, SharingPlan& plan) {
  constexpr int kPerByte = SharingPlan::kPartsPerByte;
  std::vector<Layer> layers;
  int count = 0;
  for (const Region& region : regions) {
    const Distinct parts(region.stands);
    layers.push_back(parts.lines_from(count));
    for (const Hands stands : parts.values) {
      if (count % kPerByte == 0) plan.parts.emplace_back();
      const auto bit = byte(0x80 >> count++ % kPerByte);
      for (const Card upcard : region.upcards) plan.parts.back().upcards[pips(upcard)] |= bit;
      for (int code = 0; code < hand_code::kCount; ++code) {
        if ((stands >> code & 1) != 0) plan.parts.back().stands[code] |= bit;
      }
    }
  }
  return layers;
}

using LinePairs = Distinct<std::pair<int, int>>;

LinePairs pairs_of(const Layer& sooner, const Layer& later) {
  std::vector<std::pair<int, int>> pairs(sooner.size());
  for (std::size_t i = 0; i < pairs.size(); ++i) pairs[i] = {sooner[i], later[i]};
  return LinePairs(pairs);
}

// Joins neighbouring layers until two are left, each time those that need the fewest new lines.
void add_overlays(std::vector<Layer> layers, SharingPlan& plan) {
  std::vector<LinePairs> joints;
  for (std::size_t at = 0; at + 1 < layers.size(); ++at) {
    joints.push_back(pairs_of(layers[at + 1], layers[at]));
  }
  while (layers.size() > 2) {
    const auto fewest = std::ranges::min_element(
        joints, {}, [](const LinePairs& joint) { return joint.values.size(); });
    const auto at = fewest - joints.begin();
    layers[at] = fewest->lines_from(plan.lines());
    for (const auto& [sooner, later] : fewest->values) plan.overlays.push_back({sooner, later});
    layers.erase(layers.begin() + at + 1);
    joints.erase(fewest);
    if (at > 0) joints[at - 1] = pairs_of(layers[at], layers[at - 1]);
    if (at < std::ssize(joints)) joints[at] = pairs_of(layers[at + 1], layers[at]);
  }
  for (std::size_t i = 0; i < layers[0].size(); ++i) {
    plan.candidates.push_back({layers[1][i], layers[0][i]});
  }
}

// Both costs are roughly the vector instructions for each place at which a round may begin.

std::size_t cost_of_sharing(std::size_t candidates, const SharingPlan& plan) {
  return 450 + 130 * plan.parts.size() + 4 * plan.overlays.size() + 7 * candidates;
}

std::size_t cost_of_steps(const Job& job, StepKind kind) {
  // A game of one round takes as many steps as its longest lane.
  const std::size_t steps = job.rules.game_is_one_round() ? 6 : 1;
  return (kind == StepKind::blind ? 45 : 70) * steps * job.candidates.size();
}

}  // namespace

std::optional<SharingPlan> plan_sharing(const Job& job, const JobTables& tables) {
  if (job.details || tables.kind > StepKind::by_upcard) return std::nullopt;
  SharingPlan plan;
  const auto pays = [&] {
    return cost_of_sharing(job.candidates.size(), plan) < cost_of_steps(job, tables.kind);
  };
  if (!pays()) return std::nullopt;
  std::vector<Layer> layers = add_parts(regions_of(tables), plan);
  if (!pays()) return std::nullopt;
  add_overlays(std::move(layers), plan);
  if (!pays()) return std::nullopt;

  for (const ChartTables& chart : tables.charts) {
    for (int code = 0; code < hand_code::kCount; ++code) {
      if ((chart.hits[0][code] | chart.hits[1][code]) == 0) continue;
      plan.keenest[code] = tables.rules.folded[code];
    }
  }
  return plan;
}

}  // namespace pitboss
