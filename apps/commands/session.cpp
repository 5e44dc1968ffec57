#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "apps/commands/run_search.hpp"
#include "apps/output/numbers.hpp"
#include "apps/output/rounds.hpp"
#include "apps/output/words.hpp"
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
  const Player player = chart_player(rules, chart);
  SessionCards cards(plan, session_layout(rules, experiment.games), {experiment.seed}, session);
  std::vector<Game> games(experiment.games);
  while (cards.begin_round()) {
    Game& game = games.at(cards.game());
    Transcript transcript = play_round(rules, player, [&](const Round&) { return cards.draw(); });
    ++game.rounds;
    game.won += transcript.round.winnings(rules);
    if (traced) game.trace.push_back(std::move(transcript));
  }
  return games;
}

std::string trace_text(const Experiment& experiment, const std::vector<Game>& games) {
  std::string text;
  for (std::size_t game = 0; game < games.size(); ++game) {
    if (games[game].trace.empty()) continue;
    RoundsTable table(experiment);
    for (const Transcript& transcript : games[game].trace) table.add(transcript);
    text += fmt::format("\nGame {}\n{}", game + 1, table.text());
  }
  return text;
}

std::string scores_text(const Stakes& stakes, const std::vector<Game>& games, const Game& all) {
  Table table("rrr");
  table.add({"Game", "Rounds", "Score"});
  for (std::size_t game = 0; game < games.size(); ++game) {
    table.add({std::to_string(game + 1), std::to_string(games[game].rounds),
               signed_dollars(stakes.money(games[game].won))});
  }
  const auto count = static_cast<double>(games.size());
  table.add({"Total", std::to_string(all.rounds), signed_dollars(stakes.money(all.won))});
  table.add({"Mean", fixed(all.rounds / count, 1),
             dollars(stakes.money(all.won) / count, decimals_for(stakes.bet / 10))});
  return table.text();
}

// As many sessions as take a few milliseconds.
std::uint64_t quick_sample(const Experiment& experiment) {
  constexpr std::int64_t kRounds = 1'600'000;
  const std::int64_t sessions = kRounds / most_rounds(experiment.rules, experiment.games);
  return std::clamp<std::int64_t>(sessions / 1000 * 1000, kBatches, 100'000);
}

std::string long_run_text(const Estimate& long_run) {
  const double sd = std::sqrt(long_run.variance);
  return wrap(fmt::format(
      "One session is mostly luck. Over {}, this strategy {}. Scores spread about that mean with "
      "an SD of {}, and {} of sessions end ahead.",
      counted(long_run.sessions, "session"), describe(long_run), dollars(sd, decimals_for(sd)),
      percent(long_run.p_ahead, 0)));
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
  const std::string plan =
      describe(experiment) + wrap(fmt::format("Session {} of seed {}: {}.", grouped(number),
                                              experiment.seed, describe(strategy)));

  const Stopwatch stopwatch;
  Measurement long_run(experiment, chart, quick_sample(experiment));
  std::optional<Effort> effort = run_search(context, long_run, plan);
  if (!effort) return;
  const std::vector<Game> games = play_games(experiment, chart, number - 1, context.has("trace"));
  Game all;
  for (const Game& game : games) {
    all.rounds += game.rounds;
    all.won += game.won;
  }
  effort->rounds += all.rounds;
  effort->seconds = stopwatch.seconds();

  context.publish(
      {.text = fmt::format("{}{}\n{}\n{}", plan, trace_text(experiment, games),
                           scores_text(experiment.stakes(), games, all),
                           long_run_text(estimate(totals(long_run.tally()), experiment.stakes()))),
       .entries = games.size(),
       .entry = [&](std::size_t game) { return entry(experiment, game, games[game]); },
       .effort = *effort});
}

}  // namespace pitboss
