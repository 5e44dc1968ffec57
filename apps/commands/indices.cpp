#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "apps/commands/run_search.hpp"
#include "apps/output/words.hpp"
#include "apps/report/counting.hpp"
#include "core/game/index_file.hpp"
#include "core/input_error.hpp"
#include "search/counting/index_search.hpp"

namespace pitboss {
namespace {

Json entry(const FoundIndex& found) {
  const ListedIndex& index = found.index;
  return {{"hand", index.hand ? name(*index.hand) : "any"},
          {"upcard", name(index.upcard)},
          {"action", index.action_name()},
          {"index", index.count},
          {"instead_of", index.instead_of ? Json(name(*index.instead_of)) : Json()},
          {"crossing", found.crossing},
          {"crossing_se", found.crossing_se},
          {"worth", found.worth}};
}

}  // namespace

void indices(Context& context) {
  Config& config = context.config();
  if (!config.count.counts()) {
    throw InputError("indices needs a count; set count.system, or use the preset hi-lo");
  }
  // They are what is sought, so the config's own play no part, and may be replaced.
  config.count.indices = {};
  if (!config.given.contains("run.sessions")) {
    config.run.sessions = IndexSearch::usual_sessions(config.experiment);
  }
  const Chart chart = chart_of(context.strategy());
  const Experiment& experiment = context.experiment();

  IndexSearch search(experiment, chart, config.run.sessions);
  const std::optional<Effort> effort = run_search(
      context, search, describe(experiment) + wrap(describe_system(config)),
      [&] { return fmt::format("stage {} of {}", search.stage() + 1, IndexSearch::kStages); });
  if (!effort) return;
  const std::vector<FoundIndex> found = search.found();
  context.publish(
      {.entries = found.size(),
       .entry = [&](std::size_t place) { return entry(found[place]); },
       .effort = *effort,
       .indices = indices_csv(listed(found), experiment.counter->system, experiment.rules.decks)});
}

}  // namespace pitboss
