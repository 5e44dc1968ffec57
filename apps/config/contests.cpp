#include "apps/config/contests.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "apps/config/count_sweeps.hpp"
#include "apps/config/tables.hpp"
#include "core/input_error.hpp"
#include "search/evolve/evolution.hpp"
#include "search/grid_contest.hpp"
#include "search/race/race.hpp"

namespace pitboss {
namespace {

void resolve_keys(Config& config) {
  auto& search = config.search;
  if (search.method == Method::grid) {
    config.refuse_flag("search.budget",
                       "a grid's size is run.sessions; set that, or set search.method to race");
  }
  if (search.method != Method::evolve) {
    for (const char* key : {"search.generations", "search.population"}) {
      config.refuse_flag(key, "only evolution has one; set search.method to evolve");
    }
  } else if (!config.given.contains("search.space") && !config.strategy.charts.empty() &&
             search.hard.empty() && search.soft.empty()) {
    search.space = SearchSpace::chart;
  }
  if (search.space != SearchSpace::chart) return;
  for (const char* key : {"search.hard", "search.soft"}) {
    config.refuse_flag(key, "a chart has no thresholds; set search.space to thresholds");
  }
  search.hard.clear();
  search.soft.clear();
  if (search.method != Method::evolve && config.strategy.charts.empty()) {
    config.refuse("search.space",
                  "there are too many charts to list; set search.method to evolve, or name "
                  "some in strategy.chart");
  }
}

void check_budget(const Config& config, double least) {
  if (!config.search.budget || static_cast<double>(*config.search.budget) >= least) return;
  config.refuse(
      "search.budget",
      fmt::format("does not pay for the first step; raise it to {:.0f} or more", std::ceil(least)));
}

Terms terms_of(const Config& config) {
  return {.objective = config.search.objective,
          .confidence = config.search.confidence,
          .tolerance = config.search.tolerance,
          .sessions = config.run.sessions,
          .budget = config.search.budget};
}

void add_evolution(Contests& contests, Config& table, const Note& note) {
  Solver solver(table.experiment.rules);
  Stock stock;
  std::vector<Strategy> counts;
  if (table.search.space == SearchSpace::tags) {
    stock = load_tag_stock(table, solver, note);
  } else {
    stock.given = load_starts(table, solver, note);
    stock.species = load_species(table);
    counts = load_counts(stock.given, table, solver, note);
  }
  const Evolution::Options options{table.search.generations, table.search.population};
  const auto make = [experiment = table.experiment, stock, terms = terms_of(table),
                     options](const std::vector<Strategy>& fitted) {
    Space given = stock.given;
    given.count_with(fitted);
    return std::make_unique<Evolution>(
        experiment,
        fitted.empty() ? stock.species : counting_with(stock.species, fitted.front().counter),
        given, terms, options);
  };
  auto contest =
      std::make_unique<FittedContest<Evolution>>(table.experiment, std::move(counts), make);
  check_budget(table, contest->inner().least_budget());
  contests.sizes.push_back(contest->inner().generations());
  contests.searches.push_back(std::move(contest));
}

std::unique_ptr<Contest> list_contest(const Config& table, Space space) {
  if (table.search.method == Method::race) {
    return std::make_unique<Race>(table.experiment, std::move(space), terms_of(table));
  }
  return std::make_unique<GridContest>(table.experiment, std::move(space), terms_of(table),
                                       !table.run.checkpoint.empty());
}

void add_list(Contests& contests, Config& table, const Note& note) {
  Solver solver(table.experiment.rules);
  Space space = load_space(table, solver, note);
  std::vector<Strategy> counts = load_counts(space, table, solver, note);
  const std::size_t size = space.size() * std::max<std::size_t>(counts.size(), 1);
  const std::size_t in_all = size * contests.tables.size();
  if (in_all > Space::kMaxCandidates) {
    throw InputError(fmt::format(
        "{} tables of {} candidates make {}, past the limit of {}; give fewer alternatives, narrow "
        "the ranges, or set search.method to evolve",
        contests.tables.size(), size, in_all, Space::kMaxCandidates));
  }
  if (table.search.method == Method::race)
    check_budget(table, RaceBudget::least(table.experiment, size));
  contests.sizes.push_back(size);
  if (counts.empty()) return contests.searches.push_back(list_contest(table, std::move(space)));
  contests.searches.push_back(std::make_unique<FittedContest<Contest>>(
      table.experiment, std::move(counts), [table, space](const std::vector<Strategy>& fitted) {
        Space counting = space;
        counting.count_with(fitted);
        return list_contest(table, std::move(counting));
      }));
}

}  // namespace

Contests load_contests(Config& config, const Note& note) {
  resolve_count_search(config, note);
  resolve_keys(config);
  std::set<std::string> noted;
  const Note note_once = [&](const std::string& message) {
    if (noted.insert(message).second) note(message);
  };
  Contests contests{tables_of(config), {}, {}};
  check_number_of_counts(config);
  for (Config& table : contests.tables) {
    (config.search.method == Method::evolve ? add_evolution : add_list)(contests, table, note_once);
  }
  config.strategy = contests.tables.front().strategy;
  config.search = contests.tables.front().search;
  return contests;
}

}  // namespace pitboss
