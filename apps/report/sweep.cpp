#include "apps/report/sweep.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>

#include "apps/config/tables.hpp"
#include "apps/output/numbers.hpp"
#include "apps/output/words.hpp"
#include "apps/report/ranking.hpp"
#include "apps/report/tell.hpp"

namespace pitboss {
namespace {

// As sweep_plan() takes it.
std::size_t size_of(const Ranking& ranking) {
  if (ranking.table.search.method != Method::evolve) {
    return ranking.summary.value("candidates", ranking.entries);
  }
  return std::ranges::count_if(ranking.summary.at("search").at("history"),
                               [](const Json& step) { return step.at("phase") == "evolve"; });
}

int cells_that_differ(const Chart& a, const Chart& b) {
  int cells = 0;
  for (const Row row : kRows) {
    for (const Card upcard : kCards) cells += a.at(row, upcard) != b.at(row, upcard) ? 1 : 0;
  }
  return cells;
}

Table::HeadedCells winner_cells(const Ranking& ranking) {
  Table::HeadedCells row;
  for (const auto& [key, value] : ranking.summary.at("table").items()) {
    row.push_back({without_section(key), 'l', setting_text(value)});
  }
  const Json best = ranking.entry(0);
  std::ranges::move(candidate_cells(best), std::back_inserter(row));
  const Objective& objective = ranking.objective();
  const Estimate estimate = estimate_in(best);
  const double reach = reach_of_mean(estimate);
  row.push_back(
      {"Objective", 'r',
       objective.kind == Objective::Kind::mean
           ? ""
           : in_units(objective, number(best, "objective"), reach_of_field(best, "objective"))});
  row.push_back({"Mean", 'r', dollars(estimate.mean, decimals_for(reach))});
  row.push_back({"±95%", 'r', fixed(reach, decimals_for(reach))});
  row.push_back({"EV/round", 'r', signed_percent(estimate.ev_per_round, 3)});
  return row;
}

void add_winners(Document& document, const std::vector<Ranking>& rankings) {
  Table rows;
  std::vector<std::pair<Chart, std::string>> winners;  // the distinct ones, with their counts
  Chart last;
  for (const Ranking& ranking : rankings) {
    const Json best = ranking.entry(0);
    const Strategy winner = strategy_in(best);
    const Chart chart = as_played(ranking.table.experiment.rules, chart_of(winner));
    const bool compared = winner.named_chart() != nullptr && !winners.empty();
    Table::HeadedCells cells = winner_cells(ranking);
    cells.push_back(
        {"Cells changed", 'r', compared ? std::to_string(cells_that_differ(last, chart)) : ""});
    rows.add_headed(std::move(cells));
    last = chart;
    const std::pair play(chart, count_cell(best, "system") + count_cell(best, "ramp"));
    if (std::ranges::count(winners, play) == 0) winners.push_back(play);
  }
  rows.drop_empty_columns();
  document.table("The winner at each table", std::move(rows));
  document.answer(winners.size() == 1
                      ? fmt::format("Best at every table{}: {}.",
                                    rankings.front().findings.effort.partial ? " so far" : "",
                                    describe_candidate(rankings.front().entry(0)))
                      : fmt::format("The best play changes: {} have {} different winners.",
                                    counted(rankings.size(), "table"), winners.size()));
}

void tell_tables(Document& document, const Findings& findings, const std::vector<Config>& tables) {
  std::vector<Ranking> rankings;
  std::size_t first = 0;
  std::size_t size = 0;
  for (const Json& summary : findings.fields.at("tables")) {
    rankings.push_back(
        {findings, tables.at(rankings.size()), summary, first, summary.at("entries")});
    first += rankings.back().entries;
    size = std::max(size, size_of(rankings.back()));
  }
  document.say(sweep_plan(findings.config, size));
  for (const Ranking& ranking : rankings) {
    const std::string title = "With " + table_label(ranking.summary.at("table"), " = ");
    document.in_terminal(title + ":\n");
    ranking.add_rows(document, title);
    const Strategy winner = strategy_in(ranking.entry(0));
    if (ranking.table.search.space == SearchSpace::chart) {
      document.chart("Its best strategy", ranking.table.experiment.rules, chart_of(winner));
    }
    document.say(
        fmt::format("Best: {}. {}", describe_candidate(ranking.entry(0)), ranking.verdict()));
  }
  add_winners(document, rankings);
  if (rankings.size() < tables.size()) {
    document.say(fmt::format("Only {} of the {} were reached.", rankings.size(),
                             counted(tables.size(), "table")));
  }
}

void tell_table(Document& document, const Findings& findings) {
  const Ranking ranking{findings, findings.config, findings.fields, 0, findings.entries};
  document.say(sweep_plan(findings.config, size_of(ranking)));
  ranking.add_rows(document, "The ranking");
  const Strategy winner = strategy_in(ranking.entry(0));
  const auto* named = winner.named_chart();
  if (named != nullptr && !(named->name == "basic" && ranking.entry(0).contains("di"))) {
    document.chart("The best strategy", findings.config.experiment.rules, named->chart);
  }
  document.answer(fmt::format("Best: {}.", describe_candidate(ranking.entry(0))),
                  ranking.verdict());
}

}  // namespace

std::string sweep_tables(const Config& config, const std::vector<Config>& tables) {
  std::string first = describe(tables.front().experiment);
  if (config.alternatives.empty()) return first;
  std::ranges::replace(first, '\n', ' ');
  const Json keys = table_json(config, tables.front());
  std::vector<std::string> names;
  for (const auto& key : keys.items()) names.push_back(key.key());
  return fmt::format("{}, by {}. The first: {}", counted(tables.size(), "table"),
                     fmt::join(names, " and "), first);
}

std::string sweep_plan(const Config& config, std::size_t size) {
  const auto& search = config.search;
  const std::string goal = fmt::format("on the same shoes (seed {}), ranked by {}",
                                       config.experiment.seed, describe(search.objective));
  switch (search.method) {
    case Method::grid:
      return fmt::format("{}, {} each {}.", counted(size, "candidate"),
                         counted(config.run.sessions, "session"), goal);
    case Method::race: return fmt::format("A race of {} {}.", counted(size, "candidate"), goal);
    case Method::evolve:
      return fmt::format("{} of {} {}, and then a race of the finalists {}.",
                         counted(size, "generation"), search.population,
                         std::array{"sets of thresholds", "charts", "counting systems"}.at(
                             static_cast<int>(search.space)),
                         goal);
  }
  return "";
}

std::string dry_run_caveat(const Config& config) {
  if (config.search.method == Method::grid) return "";
  return "A race often ends long before its budget does. Suppose that it spends it all.";
}

void tell_sweep(Document& document, const Findings& findings) {
  const std::vector<Config> tables = tables_of(findings.config);
  document.say(sweep_tables(findings.config, tables));
  findings.fields.contains("tables") ? tell_tables(document, findings, tables)
                                     : tell_table(document, findings);
  document.in_terminal(describe(findings.effort));
}

}  // namespace pitboss
