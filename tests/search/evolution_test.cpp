// Evolution and its parts, graded by the solver.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "core/exact/solver.hpp"
#include "search/evolve/chart_guide.hpp"
#include "search/evolve/evolution.hpp"
#include "tests/support/contests.hpp"
#include "tests/support/random_games.hpp"
#include "tests/support/reference.hpp"

namespace pitboss {
namespace {

using test::finish;
using test::kFreshShoe;
using test::kUpcardShown;
using enum Objective::Kind;

constexpr Rules kFreshCasino = [] {
  Rules rules = kCasinoRules;
  rules.shuffle = Shuffle::every_round;
  return rules;
}();

Strategy winner_of(const Outcome& outcome) {
  return outcome.space[outcome.ranking.front().candidate];
}

TEST(Species, EveryGenomeIsItsOwnStrategysAndKeepsToTheRules) {
  test::RandomGames random(3);
  for (int game = 0; game < 40; ++game) {
    const Rules rules = random.casino_rules();
    for (const Species& species :
         {chart_species(rules), threshold_species(rules, sensible_hard(), sensible_soft())}) {
      Genome genome;
      for (const std::size_t alleles : species.alleles) genome.push_back(random.bits() % alleles);
      const Strategy strategy = species.express(genome);
      EXPECT_EQ(species.encode(strategy), genome);
      EXPECT_EQ(uses_upcard(rules, chart_of(strategy)), rules.upcard == Upcard::shown);
    }
  }
}

TEST(Decisions, EachThatPlayMeetsCanBeDealtAgain) {
  test::RandomGames random(4);
  for (int game = 0; game < 40; ++game) {
    const Rules rules = random.casino_rules();
    for_each_decision(rules, random.chart(), {}, 500, [&](const Decision& decision) {
      ASSERT_EQ(std::ranges::count(decisions_in(rules, decision.row, decision.upcard),
                                   decision.allowed, &Decision::allowed),
                1);
      const auto [first, upcard, second] = decision.opening().cards;
      const Hand hand = hand_of(first, second);
      ASSERT_EQ(hand.total, decision.row.total());
      for (const Action action : kActions) {
        if (!decision.allowed.has(action)) continue;
        ASSERT_EQ(decide(rules, decision.beginning_with(action, rules, {}), hand,
                         allowed_actions(rules, hand, 1), upcard),
                  action);
      }
    });
  }
}

// In bets a round.
void expect_near_the_best_chart(const Rules& rules, const Species& species, std::uint64_t seed) {
  const Evolution::Options options{test::long_checks() ? Evolution::kUsualGenerations : 16};
  const Outcome outcome =
      finish(Evolution({.rules = rules, .seed = seed}, species, {}, {.sessions = 10'000}, options));
  Solver solver(rules);
  EXPECT_GT(solver.strategy_ev(chart_of(winner_of(outcome))), solver.best_chart().ev - 2e-5);
}

TEST(Evolution, FindsTheBestThresholdsForEachUpcard) {
  expect_near_the_best_chart(kUpcardShown,
                             threshold_species(kUpcardShown, sensible_hard(), sensible_soft()), 1);
}

TEST(Evolution, FindsTheBestChartFromRandomOnes) {
  expect_near_the_best_chart(kFreshCasino, chart_species(kFreshCasino), 1);
}

TEST(Evolution, FindsTheBestChartUnderAnyRules) {
  if (!test::long_checks()) GTEST_SKIP() << "a long check";
  test::RandomGames random(7);
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    SCOPED_TRACE(seed);
    Rules rules = random.casino_rules();
    rules.shuffle = Shuffle::every_round;
    expect_near_the_best_chart(rules, chart_species(rules), seed);
  }
}

TEST(Evolution, BeatsBasicStrategyOnOtherObjectives) {
  const Space basic =
      Space::listing({NamedChart{"basic", Solver(kFreshCasino).best_chart().chart}});
  for (const Objective::Kind kind : {variance, risk_adjusted, p_ahead}) {
    const Experiment experiment{.rules = kFreshCasino, .games = kind == p_ahead ? 1 : 12};
    const Terms terms{.objective = {kind}, .sessions = 100'000};
    const Outcome outcome = finish(
        Evolution(experiment, chart_species(kFreshCasino), basic, terms, {.generations = 4}));
    const auto line =
        std::ranges::find(outcome.ranking, outcome.space.size() - 1, &Placing::candidate);
    EXPECT_TRUE(line->fresh);
    EXPECT_GT(line->margin, 4 * line->margin_se);
    EXPECT_GE(std::ranges::count(outcome.ranking, true, &Placing::pareto), 3);
  }
}

// No gene changes a decision by itself, so the guide is silent. The two together hit to 15.
TEST(Evolution, NeedsNoGuide) {
  const auto express = [](const Genome& genome) {
    return Strategy(stand_on(12 + std::min(genome[0], genome[1]), 18));
  };
  const Species species{{10, 10}, express, [](const Strategy&) { return std::nullopt; }};
  ASSERT_TRUE(ChartGuide(kFreshShoe, species).empty());
  const Outcome outcome = finish(Evolution({.rules = kFreshShoe}, species, {}, {}, {12}));
  EXPECT_EQ(std::get<Thresholds>(winner_of(outcome).play), stand_on(15, 18));
}

}  // namespace
}  // namespace pitboss
