#include "core/kernel/steps/count_tables.hpp"

#include <algorithm>

namespace pitboss {
namespace {

// The choices of one cell, at each level of the count.
using ChoicesByLevel = std::array<int, CountLevels::kCount>;

ChoicesByLevel choices_by_level(const Job& job, const Chart& chart, Row row, Card upcard) {
  const CountLevels levels(job.counter->system, job.rules.decks);
  const Hand hand = row.opening_hand();
  ChoicesByLevel choices{};
  for (int level = 0; level < CountLevels::kCount; ++level) {
    choices[level] = choices_of(allowed_actions(job.rules, hand, 1), [&](Actions allowed) {
      return decide(job.rules, chart, job.counter->indices, hand, allowed, upcard,
                    levels.count_at(level));
    });
  }
  // A hand that splits never reaches the later choices. Leaving them as they are at other counts
  // saves flips.
  const auto splits = [](int bits) { return (bits & choice::kSplit) != 0; };
  constexpr int kLater = choice::kHit | choice::kDouble;
  const auto* first_whole = std::ranges::find_if_not(choices, splits);
  int later = first_whole == choices.end() ? 0 : *first_whole & kLater;
  for (int& bits : choices) {
    if (splits(bits)) bits |= later;
    later = bits & kLater;
  }
  return choices;
}

std::vector<int> flips_of(const ChoicesByLevel& choices) {
  std::vector<int> flips;
  for (int level = 1; level < CountLevels::kCount; ++level) {
    for (int which = 0; which < static_cast<int>(kDecisions.size()); ++which) {
      if (((choices[level] ^ choices[level - 1]) & flip::kChoice[which]) != 0) {
        flips.push_back(flip::of(level, which));
      }
    }
  }
  return flips;
}

CellBytes empty_layer() {
  CellBytes layer;
  for (SmallTable& row : layer) row.fill(flip::kNone);
  return layer;
}

}  // namespace

CountTables::CountTables(const Job& job)
    : system(job.counter->system),
      levels(system, job.rules.decks),
      fresh_shoe(system, job.rules.decks, job.gone()),
      plays_by_count(job.counter->indices != Indices() || job.opening),
      tallies_first_decision(job.opening) {
  const Index insurance = job.counter->indices.insurance;
  insure_above.fill(INT8_MAX);
  for (const Card card : kCards) {
    tag[pips(card)] = static_cast<std::int8_t>(system.tag(card) + kTagBias);
    if (!offers_insurance(job.rules, card) || !insurance.holds_at(levels.highest())) continue;
    insure_above[pips(card)] = static_cast<std::int8_t>(levels.level_of(insurance.count) - 1);
  }
}

IndexTables::IndexTables(const Job& job, const RuleTables& rules, const Chart& chart)
    : lowest(rules, chart) {
  const Indices& indices = job.counter->indices;
  for (const Row row : kRows) {
    if (row.is_pair() && rules.max_splits == 0) continue;
    for (const Card upcard : kCards) {
      if (!indices.any_at(row, upcard) && !indices.any_at(Row::of_total(row.total()), upcard)) {
        continue;
      }
      const ChoicesByLevel choices = choices_by_level(job, chart, row, upcard);
      lowest.set_choices(rules, row, upcard, choices.front());
      const std::vector<int> flips = flips_of(choices);
      if (flips.size() > layers.size()) layers.resize(flips.size(), empty_layer());
      for (std::size_t layer = 0; layer < flips.size(); ++layer) {
        layers[layer][table_row(row)][pips(upcard)] = static_cast<std::int8_t>(flips[layer]);
      }
    }
  }
}

CountingTables::CountingTables(const Job& job) : rules{RuleTables(job.rules), CountTables(job)} {
  charts.reserve(job.candidates.size());
  for (const Chart& chart : job.candidates) charts.emplace_back(job, rules, chart);
}

}  // namespace pitboss
