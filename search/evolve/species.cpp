#include "search/evolve/species.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>
#include <span>

namespace pitboss {
namespace {

// The upcards that share a gene.
std::vector<std::span<const Card>> upcard_groups(const Rules& rules) {
  if (rules.upcard == Upcard::hidden) return {kCards};
  std::vector<std::span<const Card>> groups;
  groups.reserve(kRanks);
  for (const Card& upcard : kCards) groups.emplace_back(&upcard, 1);
  return groups;
}

// The place of a gene, and what it may put there.
template <class Place, class Value>
struct Gene {
  Place place;
  std::span<const Card> upcards;
  std::vector<Value> values;
};

template <class Genes>
std::vector<std::size_t> count_alleles(const Genes& genes) {
  std::vector<std::size_t> counts;
  counts.reserve(genes.size());
  for (const auto& gene : genes) counts.push_back(gene.values.size());
  return counts;
}

// Gives each gene the value with the least distance(gene, value).
template <class Genes, class Distance>
Genome nearest(const Genes& genes, Distance distance) {
  Genome genome;
  for (const auto& gene : genes) {
    const auto best = std::ranges::min_element(gene.values, {},
                                               [&](auto value) { return distance(gene, value); });
    genome.push_back(static_cast<std::uint8_t>(best - gene.values.begin()));
  }
  return genome;
}

std::vector<std::uint8_t> totals_allowed(const TotalRanges& ranges, Card upcard) {
  std::set<std::uint8_t> totals;
  for (const TotalRange& range : ranges) {
    const int at = column(upcard);
    for (std::uint8_t total = range.low[at]; total <= range.high[at]; ++total) totals.insert(total);
  }
  return {totals.begin(), totals.end()};
}

// None if the row has no decision of its own. Results and checkpoints depend on this order.
std::vector<Code> codes_allowed(const Rules& rules, Row row) {
  using enum Code;
  const Actions allowed = allowed_actions(rules, row.opening_hand(), 1);
  if (!allowed.has(row.is_pair() ? Action::split : Action::hit)) return {};
  std::vector<Code> codes = {stand, hit};
  if (allowed.has(Action::double_down)) codes.insert(codes.end(), {double_or_hit, double_or_stand});
  if (row.is_pair()) codes.push_back(split);
  if (allowed.has(Action::surrender)) {
    codes.insert(codes.end(), {surrender_or_hit, surrender_or_stand});
    if (row.is_pair()) codes.push_back(surrender_or_split);
  }
  return codes;
}

}  // namespace

Species threshold_species(const Rules& rules, const TotalRanges& hard, const TotalRanges& soft) {
  std::vector<Gene<TotalByUpcard Thresholds::*, std::uint8_t>> genes;
  for (const std::span<const Card> upcards : upcard_groups(rules)) {
    genes.push_back({&Thresholds::hard, upcards, totals_allowed(hard, upcards.front())});
    genes.push_back({&Thresholds::soft, upcards, totals_allowed(soft, upcards.front())});
  }
  const auto express = [genes](const Genome& genome) {
    Thresholds thresholds;
    for (std::size_t i = 0; i < genes.size(); ++i) {
      for (const Card upcard : genes[i].upcards) {
        (thresholds.*genes[i].place)[column(upcard)] = genes[i].values[genome[i]];
      }
    }
    return Strategy(thresholds);
  };
  const auto encode = [genes](const Strategy& strategy) -> std::optional<Genome> {
    const auto* thresholds = strategy.thresholds();
    if (thresholds == nullptr) return std::nullopt;
    return nearest(genes, [&](const auto& gene, int total) {
      return std::abs(total - (thresholds->*gene.place)[column(gene.upcards.front())]);
    });
  };
  return {count_alleles(genes), express, encode};
}

Species chart_species(const Rules& rules) {
  std::vector<Gene<Row, Code>> genes;
  for (const Row row : kRows) {
    const std::vector<Code> codes = codes_allowed(rules, row);
    if (codes.empty()) continue;
    for (const auto upcards : upcard_groups(rules)) genes.push_back({row, upcards, codes});
  }
  const auto express = [rules, genes](const Genome& genome) {
    Chart chart;
    for (std::size_t i = 0; i < genes.size(); ++i) {
      for (const Card upcard : genes[i].upcards) {
        chart.at(genes[i].place, upcard) = genes[i].values[genome[i]];
      }
    }
    return Strategy(NamedChart{"evolved", as_played(rules, chart)});
  };
  const auto encode = [rules, genes](const Strategy& strategy) {
    const Chart chart = as_played(rules, chart_of(strategy));
    return std::optional(nearest(genes, [&](const auto& gene, Code code) {
      return code != chart.at(gene.place, gene.upcards.front());
    }));
  };
  return {count_alleles(genes), express, encode};
}

Species tag_species(int level, const std::function<Strategy(const Tags&)>& counting) {
  const auto express = [level, counting](const Genome& genome) {
    Tags tags{};
    for (int gene = 0; gene < kRanks; ++gene) {
      tags[gene] = static_cast<std::int8_t>(kHalves * (genome[gene] - level));
    }
    return counting(tags);
  };
  const auto encode = [level](const Strategy& strategy) -> std::optional<Genome> {
    Genome genome;
    for (const Card card : kCards) {
      const int halves = strategy.counter->system.tag(card);
      if (halves % kHalves != 0 || std::abs(halves) > kHalves * level) return std::nullopt;
      genome.push_back(halves / kHalves + level);
    }
    return genome;
  };
  return {std::vector<std::size_t>(kRanks, 2 * level + 1), express, encode, true};
}

Species counting_with(Species species, const std::shared_ptr<const Counter>& counter) {
  species.express = [counter, plain = species.express](const Genome& genome) {
    Strategy strategy = plain(genome);
    strategy.counter = counter;
    return strategy;
  };
  return species;
}

}  // namespace pitboss
