// The slowest hint of many rounds, for a player who splits whenever that is allowed.
#include <benchmark/benchmark.h>

#include <algorithm>

#include "core/exact/onlooker.hpp"
#include "core/game/transcript.hpp"
#include "core/random/session_cards.hpp"
#include "search/stopwatch.hpp"

namespace pitboss {
namespace {

void hints(benchmark::State& state, Rules rules) {
  const DealPlan plan(rules.decks);
  SessionCards cards(plan, session_layout(rules, kMaxGames), {}, 0);
  Onlooker onlooker(rules);
  double slowest = 0;
  const auto choose = [&](const Round& round) {
    const Stopwatch stopwatch;
    const Advice advice = onlooker.advise(round);
    slowest = std::max(slowest, stopwatch.seconds());
    const Action action =
        round.allowed(rules).has(Action::split) ? Action::split : advice.choices.front().action;
    onlooker.watch(action);
    return action;
  };
  const Player player{.decide = choose, .insures = [](const Round&) { return false; }};
  while (state.KeepRunning() && cards.begin_round()) {
    if (cards.pass_is_new()) onlooker.shuffle();
    play_round(rules, player, [&](const Round& round) {
      const Card card = cards.draw();
      onlooker.watch(round, card);
      return card;
    });
    onlooker.end_round();
  }
  state.counters["slowest_ms"] = 1000 * slowest;
}

// A shoe that is dealt to its last card makes the most work.
constexpr Rules to_the_end(int decks, Upcard upcard, HoleCard hole_card) {
  Rules rules = kCasinoRules;
  rules.decks = decks;
  rules.shuffle = Shuffle::exhausted;
  rules.upcard = upcard;
  rules.hole_card = hole_card;
  return rules;
}

constexpr int kRounds = 1000;
BENCHMARK_CAPTURE(hints, textbook, Rules())->Iterations(kRounds);
BENCHMARK_CAPTURE(hints, casino, kCasinoRules)->Iterations(kRounds);
BENCHMARK_CAPTURE(hints, one_deck, to_the_end(1, Upcard::shown, HoleCard::peek))
    ->Iterations(kRounds);
BENCHMARK_CAPTURE(hints, hidden, to_the_end(1, Upcard::hidden, HoleCard::peek))
    ->Iterations(kRounds);
BENCHMARK_CAPTURE(hints, original_bets, to_the_end(8, Upcard::shown, HoleCard::original_bets))
    ->Iterations(kRounds);
BENCHMARK_CAPTURE(hints, hidden_original_bets,
                  to_the_end(2, Upcard::hidden, HoleCard::original_bets))
    ->Iterations(kRounds);

}  // namespace
}  // namespace pitboss
