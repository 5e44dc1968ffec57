#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "apps/commands/run_search.hpp"
#include "apps/output/json.hpp"
#include "apps/output/rounds.hpp"
#include "apps/output/words.hpp"
#include "apps/report/session.hpp"
#include "core/input_error.hpp"
#include "core/random/session_cards.hpp"
#include "search/measurement.hpp"
#include "search/stopwatch.hpp"

namespace pitboss {
namespace {

constexpr int kMostTracedGames = 10'000;

struct Game {
  int rounds = 0;
  Winnings won;
  std::vector<Transcript> trace;
};

std::vector<Game> play_games(const Experiment& experiment, const Chart& chart,
                             std::uint64_t session, bool traced) {
  const Rules& rules = experiment.rules;
  const DealPlan plan(rules.decks);
  Watcher watcher(rules, experiment.counter);
  const Player player = watcher.following(chart);
  SessionCards cards(plan, session_layout(rules, experiment.games), {experiment.seed}, session);
  std::vector<Game> games(experiment.games);
  while (cards.begin_round()) {
    Game& game = games.at(cards.game());
    if (cards.pass_is_new()) watcher.shuffle();
    Transcript transcript = watcher.play(player, [&](const Round&) { return cards.draw(); });
    ++game.rounds;
    game.won += transcript.winnings(rules);
    if (traced) game.trace.push_back(std::move(transcript));
  }
  return games;
}

// As many sessions as take a few milliseconds.
std::uint64_t quick_sample(const Experiment& experiment) {
  constexpr std::int64_t kRounds = 1'600'000;
  const std::int64_t sessions = kRounds / most_rounds(experiment.rules, experiment.games);
  return std::clamp<std::int64_t>(sessions / 1000 * 1000, kBatches, 100'000);
}

Json entry(const Experiment& experiment, std::size_t index, const Game& game) {
  Json fields = {
      {"game", index + 1}, {"rounds", game.rounds}, {"score", experiment.stakes().money(game.won)}};
  for (const Transcript& round : game.trace)
    fields["trace"].push_back(round_json(experiment, round));
  return fields;
}

}  // namespace

void session(Context& context) {
  const Experiment& experiment = context.experiment();
  const std::uint64_t number = context.count("number", kMaxSessions).value_or(1);
  if (context.has("trace") && experiment.games > kMostTracedGames) {
    throw InputError(
        fmt::format("--trace shows at most {} games; lower session.games", kMostTracedGames));
  }
  const Strategy strategy = context.strategy();
  const Chart chart = chart_of(strategy);
  const std::string plan = describe(experiment) + wrap(session_plan(context.config(), number));

  const Stopwatch stopwatch;
  Measurement long_run(experiment, chart, quick_sample(experiment));
  std::optional<Effort> effort = run_search(context, long_run, plan);
  if (!effort) return;
  const std::vector<Game> games = play_games(experiment, chart, number - 1, context.has("trace"));
  for (const Game& game : games) effort->rounds += game.rounds;
  effort->seconds = stopwatch.seconds();

  const auto sections = [&] {
    const Estimate usual = estimate(totals(long_run.tally()), experiment.stakes());
    return Json{{"number", number}, {"long_run", measured_strategy(strategy, usual)}};
  };
  context.publish({.entries = games.size(),
                   .entry = [&](std::size_t game) { return entry(experiment, game, games[game]); },
                   .effort = *effort,
                   .sections = sections});
}

}  // namespace pitboss
