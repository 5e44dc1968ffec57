#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "apps/commands/run_search.hpp"
#include "apps/config/contests.hpp"
#include "apps/config/tables.hpp"
#include "apps/output/count_json.hpp"
#include "apps/output/json.hpp"
#include "apps/output/numbers.hpp"
#include "apps/output/words.hpp"
#include "apps/report/sweep.hpp"
#include "core/input_error.hpp"
#include "search/series.hpp"

namespace pitboss {
namespace {

const char* name(Phase phase) {
  return std::array{"evolve", "race", "report"}.at(static_cast<std::size_t>(phase));
}

const char* name(Stop stop) {
  return std::array{"tolerance", "budget", "interrupted"}.at(static_cast<std::size_t>(stop));
}

// "stage 4, 312 left, best -$18.71".
std::string describe(const Step& step, const Objective& objective) {
  if (step.phase == Phase::report) return "measuring " + counted(step.candidates, "finalist");
  std::string text = step.phase == Phase::evolve
                         ? fmt::format("generation {}", step.number)
                         : fmt::format("stage {}, {} left", step.number, grouped(step.candidates));
  if (std::isnan(step.best)) return text;
  return text + ", best " + in_units(objective, step.best, std::abs(step.best) / 100);
}

std::string status(const Series& series, std::size_t tables, const Objective& objective) {
  std::string text = tables > 1 ? fmt::format("table {} of {}", series.current() + 1, tables) : "";
  if (const std::optional<Step> step = series.step()) {
    text += (text.empty() ? "" : ", ") + describe(*step, objective);
  }
  return text;
}

Json entry(const Config& table, const Outcome& outcome, const Placing& placing) {
  const Strategy strategy = outcome.space[placing.candidate];
  Json fields = measured_strategy(strategy, placing.estimate);
  if (strategy.counter) {
    add_counter(fields, *strategy.counter, table.experiment.rules);
    add_yield(fields, placing.estimate, table.experiment.bet);
    // A search that was cut short had not yet settled the bets.
    if (strategy.open_bets) fields["strategy"]["ramp"] = "best";
  }
  fields["objective"] = placing.objective;
  fields["objective_se"] = placing.objective_se;
  fields["pareto"] = placing.pareto;
  fields["ties_best"] = placing.ties_best;
  if (!outcome.verdict) return fields;
  fields["fresh"] = placing.fresh;
  fields["duplicate"] = placing.duplicate;
  fields["margin"] = placing.margin;
  fields["margin_se"] = placing.margin_se;
  return fields;
}

Json search_json(const Config& config, const Outcome& outcome) {
  Json history = Json::array();
  for (const Step& step : outcome.history) {
    history.push_back({{"step", step.number},
                       {"phase", name(step.phase)},
                       {"candidates", step.candidates},
                       {"rounds", step.rounds},
                       {"best", step.best}});
  }
  return {{"method", find_key("search.method")->echo(config)},
          {"stopped", name(outcome.verdict->stop)},
          {"tolerance", outcome.verdict->tolerance},
          {"shortfall", outcome.verdict->shortfall},
          {"history", std::move(history)}};
}

// What is known of a table's ranking as a whole.
Json summary(const Config& config, const Outcome& outcome) {
  Json fields = {{"candidates", outcome.space.size()}};
  const std::vector<Placing>& ranking = outcome.ranking;
  const auto next =
      std::ranges::find(ranking.begin() + 1, ranking.end(), false, &Placing::duplicate);
  if (next != ranking.end() && !std::isnan(next->margin)) {
    // Finalists stand in the order that they lasted, which fresh cards need not bear out.
    auto closest = next;
    for (auto other = next; other != ranking.end(); ++other) {
      if (!other->duplicate && other->margin < closest->margin) closest = other;
    }
    fields["lead"] = {{"by", closest->margin},
                      {"by_se", closest->margin_se},
                      {"ties", std::ranges::count(next, ranking.end(), true, &Placing::ties_best)}};
  }
  if (outcome.verdict) fields["search"] = search_json(config, outcome);
  return fields;
}

void publish_one(const Context& context, const Outcome& outcome, const Effort& effort) {
  context.publish({.entries = outcome.ranking.size(),
                   .entry =
                       [&](std::size_t place) {
                         return entry(context.config(), outcome, outcome.ranking[place]);
                       },
                   .effort = effort,
                   .chart = chart_of(outcome.space[outcome.ranking.front().candidate]),
                   .sections = [&] { return summary(context.config(), outcome); }});
}

void publish_tables(const Context& context, const std::vector<Config>& tables,
                    const std::vector<Outcome>& outcomes, const Effort& effort) {
  Json summaries;
  std::vector<std::size_t> starts = {0};
  for (std::size_t table = 0; table < outcomes.size(); ++table) {
    const std::size_t entries = outcomes[table].ranking.size();
    summaries.push_back(
        {{"table", table_json(context.config(), tables[table])}, {"entries", entries}});
    summaries.back().update(summary(context.config(), outcomes[table]));
    starts.push_back(starts.back() + entries);
  }
  const auto labelled_entry = [&](std::size_t index) {
    const std::size_t table = std::ranges::upper_bound(starts, index) - starts.begin() - 1;
    Json fields = {{"table", summaries[table]["table"]}};
    fields.update(
        entry(tables[table], outcomes[table], outcomes[table].ranking[index - starts[table]]));
    return fields;
  };
  context.publish(
      {.entries = starts.back(), .entry = labelled_entry, .effort = effort, .sections = [&] {
         return Json{{"tables", summaries}};
       }});
}

}  // namespace

void sweep(Context& context) {
  const Config& config = context.config();
  if (context.has("chart-out") && !config.alternatives.empty()) {
    throw InputError(fmt::format(
        "--chart-out holds one winner, but {} gives several tables; give one value, or use --json",
        config.origin(config.alternatives.begin()->first)));
  }
  Contests contests =
      load_contests(context.config(), [&](const std::string& message) { context.note(message); });
  const std::vector<Config>& tables = contests.tables;
  const std::string plan =
      wrap(sweep_tables(config, tables)) +
      wrap(sweep_plan(config, std::ranges::max(contests.sizes)) + " " + dry_run_caveat(config));

  Series series(std::move(contests.searches));
  const std::optional<Effort> effort = run_search(context, series, plan, [&] {
    return status(series, tables.size(), config.search.objective);
  });
  if (!effort) return;
  const std::vector<Outcome> outcomes = std::move(series).outcomes();
  if (config.alternatives.empty()) return publish_one(context, outcomes.front(), *effort);
  publish_tables(context, tables, outcomes, *effort);
}

}  // namespace pitboss
