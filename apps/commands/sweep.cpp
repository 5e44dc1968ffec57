#include <fmt/format.h>

#include <boost/algorithm/string/predicate.hpp>
#include <nlohmann/json.hpp>

#include "apps/commands/run_search.hpp"
#include "apps/output/json.hpp"
#include "apps/output/numbers.hpp"
#include "apps/output/ranking.hpp"
#include "apps/output/words.hpp"
#include "search/grid.hpp"

namespace pitboss {
namespace {

std::size_t rows_to_show(const Context& context) {
  if (context.has("top") && boost::iequals(context.text("top"), "all")) return SIZE_MAX;
  return context.count("top", kMaxSessions).value_or(15);
}

Json entry(const Space& space, const Standing& standing) {
  Json fields = measured_strategy(space[standing.candidate], standing.estimate);
  fields["objective"] = standing.objective.value();
  fields["objective_se"] = standing.objective.standard_error();
  fields["pareto"] = standing.pareto;
  fields["ties_best"] = standing.ties_best;
  return fields;
}

}  // namespace

void sweep(Context& context) {
  const Config& config = context.config();
  const std::size_t rows = rows_to_show(context);
  const Space space = context.space();
  const std::string plan =
      describe(config.experiment) +
      wrap(fmt::format("{}, {} each on the same shoes (seed {}), ranked by {}.",
                       counted(space.size(), "candidate"), counted(config.run.sessions, "session"),
                       config.experiment.seed, describe(config.search.objective)));

  Grid grid(config.experiment, space, config.search.objective, config.run.sessions);
  const std::optional<Effort> effort = run_search(context, grid, plan);
  if (!effort) return;
  const std::vector<Standing> ranking = std::move(grid).ranking(config.search.confidence);

  context.publish({.text = fmt::format("{}\n{}{}", plan, ranking_text(config, space, ranking, rows),
                                       describe(*effort)),
                   .entries = ranking.size(),
                   .entry = [&](std::size_t place) { return entry(space, ranking[place]); },
                   .effort = *effort,
                   .chart = chart_of(space[ranking.front().candidate])});
}

}  // namespace pitboss
