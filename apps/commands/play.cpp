#include <fmt/format.h>

#include <random>

#include "apps/commands/flag_value.hpp"
#include "apps/output/words.hpp"
#include "apps/play/game.hpp"

namespace pitboss {

void play(Context& context) {
  using value_types::money;
  using value_types::one_of;
  const double bankroll =
      flag_value(context, "bankroll", money(Game::kLeastBet, Game::kLargestBankroll))
          .value_or(1000);
  const Hints hints =
      flag_value(context, "hints", one_of<Hints>({"on", "mistakes", "off"})).value_or(Hints::on);
  Experiment& experiment = context.config().experiment;
  if (!context.config().given.contains("run.seed")) experiment.seed = std::random_device()();
  context.strategy();  // for its count

  print(
      wrap(describe_round(experiment.rules)) +
      fmt::format("Seed {0}: --run.seed {0} deals the same cards again.\n", experiment.seed) +
      fmt::format("Press ? for a hint, {}and q to leave. A hint gives EVs as shares of the bet.\n",
                  experiment.counter ? "c for the count, " : ""));
  if (!context.has("dry-run")) Game(experiment, bankroll, hints).play();
}

}  // namespace pitboss
