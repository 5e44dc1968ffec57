#include <fmt/format.h>

#include <random>

#include "apps/commands/context.hpp"
#include "apps/config/value_types.hpp"
#include "apps/output/words.hpp"
#include "apps/play/game.hpp"
#include "core/input_error.hpp"
#include "core/text/lines.hpp"

namespace pitboss {
namespace {

template <class T>
T flag_value(const Context& context, const std::string& flag, const value_types::Type<T>& type,
             T usual) {
  if (!context.has(flag)) return usual;
  if (const auto value = type.parse({.key = flag, .value = context.text(flag)})) return *value;
  throw InputError(
      fmt::format("--{} {}: expected {}", flag, excerpt(context.text(flag)), type.expects));
}

}  // namespace

void play(Context& context) {
  const double bankroll = flag_value(
      context, "bankroll", value_types::money(Game::kLeastBet, Game::kLargestBankroll), 1000.0);
  const Hints hints = flag_value(context, "hints",
                                 value_types::one_of<Hints>({"on", "mistakes", "off"}), Hints::on);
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
