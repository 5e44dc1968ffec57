#include <nlohmann/json.hpp>

#include "apps/commands/context.hpp"
#include "apps/config/values.hpp"
#include "apps/output/rounds.hpp"
#include "apps/play/script.hpp"
#include "core/input_error.hpp"
#include "search/stopwatch.hpp"

namespace pitboss {

void replay(Context& context) {
  if (!context.has("cards")) throw InputError("replay needs cards, such as --cards \"A 7 K 4\"");
  const Stopwatch stopwatch;
  const Experiment& experiment = context.experiment();
  const Rules& rules = experiment.rules;
  const std::vector<Card> cards = parse_cards(context.text("cards"), "--cards");
  // Letters replace the strategy's play, but not its bets.
  const bool needs_strategy =
      !context.has("actions") || context.config().given.contains("count.system");
  const Chart chart = needs_strategy ? chart_of(context.strategy()) : Chart();
  const std::vector<Transcript> rounds =
      context.has("actions") ? play_cards(rules, experiment.counter, cards, context.text("actions"))
                             : play_cards(rules, experiment.counter, cards, chart);
  context.publish(
      {.entries = rounds.size(),
       .entry = [&](std::size_t round) { return round_json(experiment, rounds[round]); },
       .effort = {.resources = {}, .seconds = stopwatch.seconds(), .rounds = rounds.size()}});
}

}  // namespace pitboss
