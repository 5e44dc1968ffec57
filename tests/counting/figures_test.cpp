// What counting measures, against published values, the solver and plain simulation.
#include <gtest/gtest.h>

#include <cmath>
#include <fstream>

#include "core/exact/solver.hpp"
#include "core/game/index_file.hpp"
#include "core/game/ramp.hpp"
#include "core/random/session_cards.hpp"
#include "search/counting/index_search.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/random_games.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/simulation.hpp"

namespace pitboss {
namespace {

using test::within_sampling_error;

Tally play(const Job& job, double sessions) {
  Tally tally;
  evaluate_in_parallel(fastest_cpu_backend(), job, {0, static_cast<std::uint64_t>(sessions)},
                       {&tally, 1});
  return tally;
}

Experiment hi_lo(const Rules& rules, const std::string& ramp) {
  return {.rules = rules,
          .bet = 1,
          .counter = Counter{.bets = bets_of(parse_ramp(ramp), {{}, rules.decks})}};
}

TEST(ReferenceValues, ForcedOpeningsGiveTheSolversValues) {
  Experiment experiment{.rules = kCasinoRules, .games = 100, .bet = 1};
  experiment.rules.decks = 1;
  experiment.rules.shuffle = Shuffle::every_round;
  Solver solver(experiment.rules);
  const Chart stands;
  // The second hand is longer than the two cards that stand in for it.
  for (const std::vector<Card>& hand :
       {std::vector{Card::ten, Card::six}, {Card::four, Card::five, Card::seven}}) {
    Job job = experiment.job({&stands, 1});
    job.opening = {.cards = {Card::ten, Card::five, Card::six}};
    for (const Card card : hand) ++job.opening->gone[column(card)];
    ++job.opening->gone[column(Card::five)];
    const Estimate measured = estimate(totals(play(job, 1e5)), experiment.stakes());
    const std::vector<ActionValue> values = solver.action_values(hand, Card::five);
    EXPECT_TRUE(within_sampling_error(
        measured.ev_per_round, std::ranges::find(values, Action::stand, &ActionValue::action)->ev,
        measured.ev_per_round_se));
  }
}

// tests/data/README.md gives the source.
TEST(ReferenceValues, HiLoWithBetsOfOneToEight) {
  const Experiment experiment = hi_lo(kCasinoRules, "2:2,3:3,4:4,5:5,6:6,7:7,8:8");
  const Chart chart = test::published_chart("4to8deck_s17");
  const Tally tally = play(experiment.job({&chart, 1}), test::long_checks() ? 6e6 : 4e5);
  const Estimate measured = estimate(totals(tally), experiment.stakes());
  EXPECT_TRUE(within_sampling_error(measured.ev_per_round, 0.00353,
                                    std::hypot(measured.ev_per_round_se, 0.00006)));
  const Jackknife sd = CountSample(tally.by_count, PointScale(kCasinoRules))
                           .measure([&](const CountProfile& profile) {
                             return Yield(profile, as_reals(experiment.counter->bets)).sd();
                           });
  EXPECT_TRUE(within_sampling_error(sd.value(), 1.849, std::hypot(sd.standard_error(), 0.0005)));
}

TEST(Betting, WorksOutASmallCaseAsByHand) {
  // Three rounds in four lose 1% at one unit, and the fourth wins 2% at four.
  CountProfile profile;
  profile.rounds[0] = profile.won_squared[0] = 300;
  profile.rounds[1] = profile.won_squared[1] = 100;
  profile.won = {-3, 2};
  const Yield yield(profile, {1, 4});
  EXPECT_DOUBLE_EQ(yield.ev, 0.0125);
  EXPECT_DOUBLE_EQ(yield.average_bet, 1.75);
  EXPECT_NEAR(yield.variance, 4.74984375, 1e-12);
  EXPECT_NEAR(yield.n0(), 30399, 1e-6);
  EXPECT_NEAR(yield.score(), 32.8958, 1e-4);
  EXPECT_NEAR(yield.risk_of_ruin(yield.kelly_bankroll()), 0.135335, 1e-6);
  EXPECT_NEAR(yield.risk_of_ruin(yield.bankroll_for(0.05)), 0.05, 1e-12);

  const Yield flat(profile, {1, 1});
  EXPECT_LT(flat.di(), 0);
  EXPECT_TRUE(std::isnan(flat.score()) && std::isnan(flat.n0()));
  EXPECT_EQ(flat.risk_of_ruin(1e9), 1);
}

TEST(Betting, NoRampWithinTheSpreadBeatsTheIdealOne) {
  CountProfile profile;
  for (int level = 26; level < 40; ++level) {
    profile.rounds[level] = 1000 / (1 + std::pow(level - 32, 2));
    profile.won_squared[level] = 1.3 * profile.rounds[level];
    profile.won[level] = 0.005 * (level - 32.4) * profile.rounds[level];
  }
  const double ideal = Yield(profile, ideal_bets(profile, {6})).di();
  const Bets best = best_bets(profile, {6});
  EXPECT_LE(Yield(profile, as_reals(best)).di(), ideal);
  test::RandomGames random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    ByLevel bets = as_reals(best);
    for (int change = 0; change < 2; ++change) bets[random.between(26, 39)] = random.between(1, 6);
    ASSERT_LE(Yield(profile, bets).di(), 1.002 * Yield(profile, as_reals(best)).di());
    ASSERT_LE(Yield(profile, bets).di(), ideal);
  }
}

// Plays one bankroll on the plain engine until it is lost, or is so large that it hardly could be.
bool is_ruined(const Experiment& experiment, const Chart& chart, double bankroll, int trial) {
  const Rules& rules = experiment.rules;
  const Counter& counter = *experiment.counter;
  const DealPlan plan(rules.decks);
  SessionCards cards(plan, session_layout(rules, kMaxGames), {7}, trial);
  ShoeCount count(counter.system, rules.decks);
  const CountLevels levels(counter.system, rules.decks);
  double money = bankroll;
  while (money > 0 && money < 4 * bankroll && cards.begin_round()) {
    if (cards.pass_is_new()) count.shuffle();
    const int units = counter.bets[levels.level_of(count.value())];
    Round round;
    while (!round.over()) {
      const Card card = cards.draw();
      count_card(count, round, card);
      advance(rules, chart, counter.indices, round, card, count.value());
    }
    count.end_round();
    money += units * PointScale(rules).bets(round.winnings(rules));
  }
  return money <= 0;
}

TEST(ReferenceValues, TheRiskOfRuinIsThatOfSimulatedBankrolls) {
  // No bet at a poor count settles bankrolls sooner, and so does one deck. With one the formula is
  // a little high, as docs/counting.md says, which a long check would show.
  Rules rules = kCasinoRules;
  if (!test::long_checks()) rules.decks = 1;
  const Experiment experiment = hi_lo(rules, "-99:0,3:1");
  const Chart chart = Solver(rules).best_chart().chart;
  const CountSample sample(play(experiment.job({&chart, 1}), 5e5).by_count, PointScale(rules));
  const double bankroll = 24 + 6 * rules.decks;
  const double predicted =
      Yield(sample.profile(), as_reals(experiment.counter->bets)).risk_of_ruin(bankroll);

  const int trials = test::long_checks() ? 2500 : 150;
  double ruined = 0;
  for (int trial = 0; trial < trials; ++trial)
    ruined += is_ruined(experiment, chart, bankroll, trial);
  RecordProperty("predicted", std::to_string(predicted));
  RecordProperty("simulated", std::to_string(ruined / trials));
  EXPECT_TRUE(within_sampling_error(ruined / trials, predicted,
                                    std::sqrt(predicted * (1 - predicted) / trials)));
}

// How many of the published indices of this kind are found, within one.
int published_indices_found(Surrender surrender, std::uint64_t sessions) {
  Experiment experiment = hi_lo(kCasinoRules, "2:2,3:4,4:6,5:8");
  experiment.rules.surrender = surrender;
  IndexSearch search(experiment, Solver(experiment.rules).best_chart().chart, sessions);
  run(search, {fastest_cpu_backend(), available_threads()});
  const std::vector<ListedIndex> found = listed(search.found());

  std::ifstream in(test::data_path("hi_lo_indices.csv"));
  const std::string text(std::istreambuf_iterator<char>(in), {});
  return static_cast<int>(
      std::ranges::count_if(parse_indices(text, "", {}, 6), [&](const ListedIndex& published) {
        return (published.action == Action::surrender) == (surrender != Surrender::none) &&
               std::ranges::any_of(found, [&](const ListedIndex& ours) {
                 return name(ours) == name(published) &&
                        std::abs(ours.count - published.count) <= 1;
               });
      }));
}

TEST(ReferenceValues, IndicesAreNearThePublishedOnes) {
  const std::uint64_t sessions = IndexSearch::usual_sessions(hi_lo(kCasinoRules, "flat"));
  if (test::long_checks()) {
    EXPECT_GE(published_indices_found(Surrender::none, sessions) +
                  published_indices_found(Surrender::late, sessions),
              19);
  } else {
    EXPECT_GE(published_indices_found(Surrender::none, sessions / 16), 15);
  }
}

}  // namespace
}  // namespace pitboss
