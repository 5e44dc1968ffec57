// The spaces that evolution searches. It knows them only as lists of small numbers.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "search/space.hpp"

namespace pitboss {

// An allele for each gene, numbered from 0. Where alleles have an order, the numbers follow it.
using Genome = std::vector<std::uint8_t>;

struct Species {
  std::vector<std::size_t> alleles;  // how many each gene has
  std::function<Strategy(const Genome&)> express;
  // The nearest genome, or nothing for a strategy of another kind.
  std::function<std::optional<Genome>(const Strategy&)> encode;
  bool of_tags = false;  // its genes count cards, and do not play them
};

// Both have genes for each upcard if it is shown, and otherwise for all upcards together.

// A threshold may be any that one of its ranges allows against that upcard.
Species threshold_species(const Rules& rules, const TotalRanges& hard, const TotalRanges& soft);
// A cell may be any code that the rules give a meaning of its own.
Species chart_species(const Rules& rules);

// Whole tags from -level to level. `counting` gives the strategy that counts with some tags.
Species tag_species(int level, const std::function<Strategy(const Tags&)>& counting);

// The same species, with this counter for every member.
Species counting_with(Species species, const std::shared_ptr<const Counter>& counter);

}  // namespace pitboss
