#include "apps/config/strategies.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "apps/config/input_files.hpp"
#include "core/game/chart_reader.hpp"
#include "core/input_error.hpp"

namespace pitboss {
namespace {

// For one that is left out.
TotalRanges default_threshold() { return {{Thresholds().hard, Thresholds().hard}}; }

void refuse_hidden_upcard(const Config& config, const std::string& what) {
  if (config.experiment.rules.upcard == Upcard::shown) return;
  throw InputError(what +
                   ": varies with the upcard, but rules.upcard is hidden; set rules.upcard to "
                   "shown, or play the same against every upcard");
}

void check_upcard(const Config& config, const std::string& key, const TotalRanges& ranges) {
  for (const TotalRange& range : ranges) {
    if (range.by_upcard && (range.size() > 1 || !is_uniform(range.low))) {
      refuse_hidden_upcard(config, config.origin(key));
    }
  }
}

NamedChart load_chart(const Config& config, const ChartSource& source, Solver& solver,
                      const Note& note) {
  if (source.path.empty()) return {source.name, solver.best_chart().chart};
  const Rules& rules = config.experiment.rules;
  const std::string file = source.path.string();
  const ChartFile read =
      parse_chart(read_input(source.path, config, "strategy.chart"), file, rules);
  if (uses_upcard(rules, read.chart)) refuse_hidden_upcard(config, file);
  for (const std::string& filled : read.notes) note(fmt::format("{}: {}", file, filled));
  return {source.name, read.chart};
}

// What [strategy] alone describes.
Space configured_strategies(Config& config, Solver& solver, const Note& note) {
  auto& [hard, soft, total, charts] = config.strategy;
  if (!hard.empty() || !soft.empty()) {
    if (hard.empty()) hard = default_threshold();
    if (soft.empty()) soft = default_threshold();
  } else if (total.empty() && charts.empty()) {
    charts = {{"basic", {}}};
  }
  check_upcard(config, "strategy.hard", hard);
  check_upcard(config, "strategy.soft", soft);
  check_upcard(config, "strategy.total", total);

  Space space;
  space.add_pairs(hard, soft);
  space.add_single(total);
  for (const ChartSource& source : charts) space.add(load_chart(config, source, solver, note));
  return space;
}

// Counts those that repeat as well.
double count_strategies(const Config& config) {
  const auto& [hard, soft, total, charts] = config.strategy;
  return std::max({size(hard) * size(soft), size(hard), size(soft)}) + size(total) +
         static_cast<double>(charts.size());
}

// Fills in the ranges that [search] leaves out. False if the sweep is of [strategy] instead.
bool resolve_search(Config& config) {
  const auto& strategy = config.strategy;
  auto& search = config.search;
  if (search.hard.empty() && search.soft.empty()) {
    if (count_strategies(config) > 0 || config.count.counts()) return false;
    search.hard = sensible_hard();
    search.soft = sensible_soft();
  }
  const TotalRanges either = strategy.total.empty() ? default_threshold() : strategy.total;
  if (search.hard.empty()) search.hard = strategy.hard.empty() ? either : strategy.hard;
  if (search.soft.empty()) search.soft = strategy.soft.empty() ? either : strategy.soft;
  return true;
}

}  // namespace

Strategy load_strategy(Config& config, Solver& solver, const Note& note) {
  for (const char* key : {"search.hard", "search.soft"}) {
    config.refuse_flag(key, "only sweep searches; use --strategy.hard and --strategy.soft");
  }
  const auto& [hard, soft, total, charts] = config.strategy;
  for (const auto& [key, count] : {std::pair("strategy.hard", size(hard)),
                                   {"strategy.soft", size(soft)},
                                   {"strategy.total", size(total)},
                                   {"strategy.chart", static_cast<double>(charts.size())}}) {
    if (count > 1) config.refuse(key, "gives several strategies; choose one, or use sweep");
  }
  return configured_strategies(config, solver, note)[0];
}

Space load_space(Config& config, Solver& solver, const Note& note) {
  const bool searching = resolve_search(config);
  const TotalRanges& hard = config.search.hard;
  const TotalRanges& soft = config.search.soft;
  try {
    if (!searching) return configured_strategies(config, solver, note);
    check_upcard(config, "search.hard", hard);
    check_upcard(config, "search.soft", soft);
    Space space;
    space.add_pairs(hard, soft);
    for (const ChartSource& source : config.strategy.charts) {
      space.add(load_chart(config, source, solver, note));
    }
    return space;
  } catch (const Space::TooLarge& error) {
    throw InputError(fmt::format(
        "{0}.hard and {0}.soft give {1:.4g} candidates, past the limit of {2}; narrow the ranges, "
        "or set search.method to evolve",
        searching ? "search" : "strategy", error.candidates, Space::kMaxCandidates));
  }
}

Space load_starts(Config& config, Solver& solver, const Note& note) {
  const double count = count_strategies(config);
  if (count > config.search.population) {
    throw InputError(fmt::format(
        "[strategy] gives {:g} strategies to start from, but search.population is {}; raise it, or "
        "give fewer: the ranges to search are search.hard and search.soft",
        count, config.search.population));
  }
  return count == 0 ? Space() : configured_strategies(config, solver, note);
}

Species load_species(Config& config) {
  const Rules& rules = config.experiment.rules;
  auto& search = config.search;
  if (search.space == SearchSpace::chart) return chart_species(rules);
  if (search.hard.empty()) search.hard = sensible_hard();
  if (search.soft.empty()) search.soft = sensible_soft();
  check_upcard(config, "search.hard", search.hard);
  check_upcard(config, "search.soft", search.soft);
  return threshold_species(rules, search.hard, search.soft);
}

}  // namespace pitboss
