#include "core/kernel/steps/count_tables.hpp"

#include <utility>

namespace pitboss {

CountTables::CountTables(const Job& job)
    : system(job.counter->system),
      levels(system, job.rules.decks),
      fresh_shoe(system, job.rules.decks, job.gone()),
      plays_by_count(job.counter->indices != Indices() || job.opening),
      tallies_first_decision(job.opening) {
  const Index insurance = job.counter->indices.insurance;
  insure_above.fill(INT8_MAX);
  for (const Card card : kCards) {
    tag[pips(card)] = byte(system.tag(card) + kTagBias);
    if (!offers_insurance(job.rules, card) || !insurance.holds_at(levels.highest())) continue;
    insure_above[pips(card)] = byte(levels.level_of(insurance.count) - 1);
  }
}

IndexTables::IndexTables(const Job& job, const RuleTables& rules, const Chart& chart)
    : lowest(rules, chart) {
  const Indices& indices = job.counter->indices;
  const CountLevels levels(job.counter->system, job.rules.decks);
  for (const Row row : kRows) {
    if (row.is_pair() && rules.max_splits == 0) continue;
    for (const Card upcard : kCards) {
      if (!indices.any_at(row, upcard) && !indices.any_at(Row::of_total(row.total()), upcard)) {
        continue;
      }
      const Hand hand = row.opening_hand();
      const auto choices_at = [&](int level) {
        return choices_of(allowed_actions(job.rules, hand, 1), [&](Actions allowed) {
          return decide(job.rules, chart, indices, hand, allowed, upcard, levels.count_at(level));
        });
      };
      int choices = choices_at(0);
      lowest.set_choices(rules, row, upcard, choices);
      for (int level = 1; level < CountLevels::kCount; ++level) {
        const int before = std::exchange(choices, choices_at(level));
        if (choices == before) continue;
        changes.push_back(
            {byte(table_row(row)), byte(pips(upcard)), byte(level - 1), byte(choices)});
      }
    }
  }
}

CountingTables::CountingTables(const Job& job) : rules{RuleTables(job.rules), CountTables(job)} {
  charts.reserve(job.candidates.size());
  for (const Chart& chart : job.candidates) charts.emplace_back(job, rules, chart);
}

}  // namespace pitboss
