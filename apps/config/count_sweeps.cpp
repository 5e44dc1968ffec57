#include "apps/config/count_sweeps.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "apps/config/count_loading.hpp"

namespace pitboss {
namespace {

// A tally by count is thirty times the size of a plain one.
constexpr std::size_t kMostCountingCandidates = 10'000;

// A search of tags needs this value. A file's other value gives way to a flag for the space.
template <class Value>
void settle(Config& config, const std::string& key, Value& value, bool suits, const Value& needed,
            const std::string& remedy) {
  if (!suits && config.given.contains(key) &&
      (config.has_flag(key) || !config.has_flag("search.space"))) {
    config.refuse(key, fmt::format("does not suit {}; {}", config.origin("search.space"), remedy));
  }
  value = needed;
}

}  // namespace

void resolve_count_search(Config& config, const Note& note) {
  auto& search = config.search;
  CountConfig& count = config.count;
  if (search.space != SearchSpace::tags) {
    settle_indices(config, note);
    config.refuse_flag("search.level", "only a counting system has one; set search.space to tags");
    if (search.objective.kind != Objective::Kind::di || count.counts()) return;
    config.refuse("search.objective", "ranks counters; set count.system, or search.space to tags");
  }
  settle(config, "search.method", search.method, search.method == Method::evolve, Method::evolve,
         "there are too many systems to list, so set it to evolve");
  settle(config, "search.objective", search.objective.kind,
         search.objective.kind == Objective::Kind::di, Objective::Kind::di, "set it to di");
  settle(config, "count.ramp", count.ramps, count.ramps.size() == 1 && !count.ramps.front(),
         {std::nullopt}, "each system bets its own best ramp, so set count.spread instead");
  settle(config, "count.indices", count.indices, count.indices.name == "none", {},
         "indices belong to one system, so leave them out");
  settle(config, "count.sit-out-below", count.sit_out_below, !count.sit_out_below, {},
         "one count means different things to different systems, so leave it out");
  for (const auto& [key, ranges] :
       {std::pair("search.hard", &search.hard), {"search.soft", &search.soft}}) {
    settle(config, key, *ranges, ranges->empty(), {}, "give one strategy, in [strategy]");
  }
}

void check_number_of_counts(const Config& config) {
  if (config.count.systems.size() * config.count.ramps.size() <= kMostCounts) return;
  config.refuse("count.system",
                fmt::format("with count.ramp, gives over {} counts; list fewer", kMostCounts));
}

std::vector<Strategy> load_counts(const Space& space, Config& table, Solver& solver,
                                  const Note& note) {
  if (!table.count.counts()) return with_each_count(table, {}, note);
  const bool evolving = table.search.method == Method::evolve;
  if (evolving) {
    refuse_several_counts(table,
                          "evolving play needs one count; choose one, or use a grid or a race");
  }
  const std::size_t most = space.size() * table.count.systems.size() * table.count.ramps.size();
  if (most > kMostCountingCandidates) {
    table.refuse("count.system",
                 fmt::format("makes {} candidates that count, past the limit of {}; list fewer, or "
                             "narrow the ranges",
                             most, kMostCountingCandidates));
  }
  const Strategy model =
      space.size() == 1 && !evolving ? space[0] : NamedChart{"basic", solver.best_chart().chart};
  std::vector<Strategy> counts = with_each_count(table, model, note);
  table.search.objective.largest_bet = largest_bet(std::ranges::max(counts, {}, largest_bet));
  return counts;
}

Stock load_tag_stock(Config& table, Solver& solver, const Note& note) {
  check_count(table);
  const CountConfig& count = table.count;
  if (std::ssize(count.systems) > table.search.population) {
    table.refuse("count.system",
                 "gives more systems to start from than search.population; raise that");
  }
  const auto counting = [play = load_strategy(table, solver, note), count](const Tags& tags) {
    Strategy strategy = play;
    strategy.counter = std::make_shared<Counter>(Counter{.system = count.system(tags)});
    strategy.open_bets = BetLimits{count.spread};
    return strategy;
  };
  table.search.objective.largest_bet = count.spread;
  Stock stock{tag_species(table.search.level, counting), {}};
  for (const Tags& tags : count.systems) {
    if (tags != Tags{}) stock.given.add(counting(tags));
  }
  return stock;
}

}  // namespace pitboss
