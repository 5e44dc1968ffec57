// The race's promises, graded by the solver and by large grids.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <bit>
#include <iostream>

#include "core/exact/solver.hpp"
#include "core/kernel/evaluator.hpp"
#include "search/grid_contest.hpp"
#include "search/race/race.hpp"
#include "tests/support/contests.hpp"
#include "tests/support/random_games.hpp"
#include "tests/support/reference.hpp"

namespace pitboss {
namespace {

using test::finish;
using test::kFreshShoe;
using test::pairs;
using testing::ElementsAre;
using enum Objective::Kind;

TEST(Pooling, GivesWhatOneTallyOfAllTheSessionsWould) {
  const Experiment experiment;
  const Chart chart = stand_on(15, 18).chart();
  const auto measure = [&](SessionRange sessions) {
    const Tally tally = evaluate(fastest_cpu_backend(), experiment.job({&chart, 1}), sessions)[0];
    return summarise(0, tally, experiment.stakes(), {});
  };
  const Standing both = pooled(measure({0, 1280}), measure({1280, 6400}));
  const Standing all = measure({0, 6400});
  EXPECT_EQ(both.estimate.rounds, all.estimate.rounds);
  for (const auto figure : {&Estimate::mean, &Estimate::mean_se, &Estimate::variance,
                            &Estimate::p_ahead, &Estimate::ev_per_round}) {
    EXPECT_NEAR(both.estimate.*figure / (all.estimate.*figure), 1, 1e-12);
  }
  EXPECT_NEAR(both.estimate.ev_per_round_se / all.estimate.ev_per_round_se, 1, 1e-3);
  EXPECT_NEAR(both.objective.value(), all.objective.value(), 1e-10);
  EXPECT_NEAR(both.objective.standard_error(), all.objective.standard_error(), 1e-6);
}

TEST(Race, KeepsItsPromisesInAGameWithExactValues) {
  const int seeds = test::long_checks() ? 1000 : 100;
  Experiment experiment{.rules = kFreshShoe, .bet = 1};
  const Space space = pairs(totals_from(14, 16), totals_from(17, 19));
  Solver solver(experiment.rules);
  std::vector<double> truth;
  for (std::size_t i = 0; i < space.size(); ++i) {
    truth.push_back(experiment.games * solver.strategy_ev(chart_of(space[i])));
  }
  std::vector<double> sorted = truth;
  std::ranges::sort(sorted, std::greater());
  // The hardest tolerance: the runner-up only just fails it.
  const Terms terms{.tolerance = 0.99 * (sorted[0] - sorted[1]), .sessions = 2000, .budget = 1e10};

  int within = 0;
  int means_covered = 0;
  int margins_covered = 0;
  for (experiment.seed = 1; experiment.seed <= std::uint64_t(seeds); ++experiment.seed) {
    const Outcome outcome = finish(Race(experiment, space, terms), {fastest_cpu_backend(), 1});
    ASSERT_EQ(outcome.verdict->stop, Stop::tolerance);
    const Placing& pick = outcome.ranking[0];
    const Placing& next = outcome.ranking[1];
    within += sorted[0] - truth[pick.candidate] <= *terms.tolerance;
    means_covered += std::abs(pick.estimate.mean - truth[pick.candidate]) <
                     reach_of_95(terms.sessions) * pick.estimate.mean_se;
    margins_covered += std::abs(next.margin - truth[pick.candidate] + truth[next.candidate]) <
                       reach_of_95(kBatches) * next.margin_se;
  }
  std::cout << "Of " << seeds << " seeds: " << within << " picks within tolerance; "
            << means_covered << " means and " << margins_covered << " margins covered\n";
  EXPECT_GE(within, 0.95 * seeds);
  const double slack = test::long_checks() ? 0.02 * seeds : 4 * std::sqrt(seeds * 0.95 * 0.05);
  EXPECT_NEAR(means_covered, 0.95 * seeds, slack);
  EXPECT_NEAR(margins_covered, 0.95 * seeds, slack);
}

// The worst case, which no real space is: every rival just fails the tolerance, and none shares any
// luck. Scores are made up, with a mean of 0 or 100 points and an SD of about 10,000.
TEST(Race, KeepsItsPromiseAgainstManyIndependentRivals) {
  constexpr int kRaces = 100;
  const Experiment experiment{.rules = kFreshShoe};
  const Space space = pairs(totals_from(12, 21), totals_from(17, 19));
  const Chart best = chart_of(space[7]);
  const Terms terms{.confidence = 0.8, .tolerance = experiment.stakes().money(99), .budget = 1e15};
  test::RandomGames random(5);
  const auto made_up = [&](const Chart& chart, std::int64_t sessions) {
    Tally tally;
    auto& sums = tally.batches.sums;
    sums[Tally::Batches::sessions].fill(sessions);
    sums[Tally::Batches::rounds].fill(sessions * experiment.games);
    const std::int64_t mean_score = chart == best ? 100 : 0;
    for (Int128& score : sums[Tally::Batches::score]) {
      const double luck = 2500 * (std::popcount(random.bits()) - 32) * std::sqrt(sessions);
      score = sessions * mean_score + std::llround(luck);
    }
    return tally;
  };
  int right = 0;
  for (int number = 0; number < kRaces; ++number) {
    Race race(experiment, space, terms);
    while (const std::optional<Request> request = race.ask()) {
      std::vector<Tally> tallies;
      for (const Chart& chart : request->jobs.front().candidates) {
        tallies.push_back(made_up(chart, request->sessions.size() / kBatches));
      }
      race.tell(std::move(tallies));
    }
    right += std::move(race).outcome().ranking.front().candidate == 7;
  }
  EXPECT_GE(right, terms.confidence * kRaces);
}

TEST(Race, PicksWhatALargeGridDoesForEveryObjective) {
  const Experiment experiment{.rules = kFreshShoe};
  const Space space = Space::listing({stand_on(12, 13), stand_on(15, 18), stand_on(18, 19),
                                      stand_on(19, 21), stand_on(21, 21), stand_on(17, 14)});
  for (const Objective::Kind kind : {mean, variance, risk_adjusted, p_ahead}) {
    const Terms terms{.objective = {kind, 6}, .sessions = 100'000};
    const Outcome grid = finish(GridContest(experiment, space, terms));
    ASSERT_FALSE(grid.ranking[1].ties_best);
    const Outcome race = finish(Race(experiment, space, terms));
    EXPECT_EQ(race.verdict->stop, Stop::tolerance);
    EXPECT_EQ(race.ranking[0].candidate, grid.ranking[0].candidate);
    // A grid plays the report's cards, and a race chooses on others.
    EXPECT_EQ(race.ranking[0].objective, grid.ranking[0].objective);
    EXPECT_NE(race.history.front().best, race.history.back().best);
    EXPECT_GT(race.ranking[1].margin, 0);
  }
}

TEST(Race, PlaysThoseThatPlayAlikeOnce) {
  // No soft total is below 12, and these rules have no doubling.
  Space space = pairs(totals_from(15, 16), totals_from(10, 13));
  Chart doubles = stand_on(15, 13).chart();
  doubles.at(Row::of_total(hard_total(11)), Card::six) = Code::double_or_hit;
  space.add(NamedChart{"doubles", doubles});
  EXPECT_THAT(first_alike({}, space), ElementsAre(0, 0, 0, 3, 4, 4, 4, 7, 3));

  const Outcome outcome = finish(Race({}, space, {.sessions = 500}));
  EXPECT_EQ(outcome.history.front().candidates, 4U);
  ASSERT_EQ(outcome.ranking.size(), 9U);
  EXPECT_EQ(std::ranges::count(outcome.ranking, true, &Placing::duplicate), 5);
}

TEST(Race, ADifferenceThatHasNotShownIsNoTie) {
  // From one deck, soft 12 against an ace comes once in 5,500 rounds.
  const Experiment experiment{.rules = {.decks = 1, .upcard = Upcard::shown}, .games = 1};
  Thresholds stands = stand_on(15, 13);
  stands.soft.back() = 12;
  const Terms terms{.tolerance = 0.01, .sessions = 64};
  const Outcome outcome =
      finish(Race(experiment, Space::listing({stands, stand_on(15, 13)}), terms));
  ASSERT_EQ(outcome.ranking[1].margin_se, 0);
  EXPECT_EQ(outcome.verdict->stop, Stop::budget);
  EXPECT_TRUE(outcome.ranking[1].ties_best);
}

}  // namespace
}  // namespace pitboss
