#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "search/driver.hpp"
#include "search/grid.hpp"
#include "search/workers.hpp"
#include "search/workloads.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/random_games.hpp"

namespace pitboss {
namespace {

using testing::ElementsAre;

std::vector<Standing> rank_grid(const Experiment& experiment, const Space& space,
                                std::uint64_t sessions) {
  Grid grid(experiment, space, {}, sessions);
  run(grid, {fastest_cpu_backend(), 1});
  return std::move(grid).ranking(0.95);
}

TEST(Space, ListsEachThresholdOnce) {
  TotalRanges hard = totals_from(14, 16);
  hard.push_back(totals_from(16, 17).front());
  TotalRange soft{for_every_upcard(18), for_every_upcard(18), true};
  soft.high.front() = 19;
  soft.high.back() = 20;
  Space space;
  space.add_pairs(hard, {soft});
  ASSERT_EQ(space.size(), 4U * 2 * 3);
  EXPECT_EQ(std::get<Thresholds>(space[0].play), stand_on(14, 18));
  EXPECT_EQ(std::get<Thresholds>(space[23].play), (Thresholds{for_every_upcard(17), soft.high}));
}

TEST(Space, RefusesTooManyBeforeListingThem) {
  const TotalRanges huge = {{for_every_upcard(4), for_every_upcard(21), true}};
  EXPECT_THROW(Space().add_pairs(huge, huge), Space::TooLarge);
}

// Sessions alternate between mean + spread and mean - spread.
std::vector<Standing> rank_spreads(const std::vector<std::pair<int, int>>& candidates,
                                   Objective objective) {
  std::vector<Standing> standings;
  for (const auto& [mean, spread] : candidates) {
    Tally tally;
    for (int batch = 0; batch < kBatches; ++batch) {
      tally.batches.add_session(batch, mean + (batch % 2 == 0 ? spread : -spread), 1);
    }
    standings.push_back(summarise(standings.size(), tally, Experiment().stakes(), objective));
  }
  rank(standings, objective, 0.95);
  return standings;
}

template <class Field>
std::vector<int> column_of(const std::vector<Standing>& ranking, Field field) {
  std::vector<int> values;
  values.reserve(ranking.size());
  for (const Standing& standing : ranking) values.push_back(static_cast<int>(standing.*field));
  return values;
}

TEST(Ranking, OrdersByEachObjective) {
  using enum Objective::Kind;
  const auto order = [](Objective::Kind kind) {
    return column_of(rank_spreads({{10, 100}, {5, 2}, {-3, 1}}, {kind}), &Standing::candidate);
  };
  EXPECT_THAT(order(mean), ElementsAre(0, 1, 2));
  EXPECT_THAT(order(variance), ElementsAre(2, 1, 0));
  EXPECT_THAT(order(risk_adjusted), ElementsAre(1, 2, 0));
  EXPECT_THAT(order(p_ahead), ElementsAre(1, 0, 2));
}

TEST(Ranking, LeavesTheFrontOnlyForAHigherMeanAndALowerVariance) {
  const auto ranking = rank_spreads({{10, 5}, {10, 9}, {8, 5}, {7, 6}, {6, 1}}, {});
  EXPECT_THAT(column_of(ranking, &Standing::pareto), ElementsAre(1, 1, 1, 0, 1));
}

TEST(Ranking, TiesByPairedDifferences) {
  // The second is always a point behind; the third is further behind, but only on average.
  const auto ranking = rank_spreads({{10, 500}, {9, 500}, {8, 400}}, {});
  EXPECT_THAT(column_of(ranking, &Standing::ties_best), ElementsAre(1, 0, 1));
}

TEST(Grid, AHandfulOfSessionsRulesNothingOut) {
  Space space;
  space.add_pairs(sensible_hard(), sensible_soft());
  EXPECT_THAT(column_of(rank_grid({}, space, 5), &Standing::ties_best), testing::Each(1));
}

TEST(Grid, IntervalsAndTiesKeepTheirPromises) {
  constexpr int kSeeds = 1000;
  Experiment experiment{.rules = {.shuffle = Shuffle::every_round}, .bet = 1};
  Space space;
  space.add_pairs(totals_from(14, 16), totals_from(17, 19));
  const double best_mean = 12 * -0.039786542079;  // tests/data/threshold_ev.csv
  int covered = 0;
  int kept = 0;
  for (experiment.seed = 0; experiment.seed < kSeeds; ++experiment.seed) {
    for (const Standing& standing : rank_grid(experiment, space, 1000)) {
      if (std::get<Thresholds>(space[standing.candidate].play) != stand_on(15, 18)) continue;
      const Estimate& estimate = standing.estimate;
      if (std::abs(estimate.mean - best_mean) < reach_of_95(1000) * estimate.mean_se) ++covered;
      if (standing.ties_best) ++kept;
    }
  }
  EXPECT_NEAR(covered, 0.95 * kSeeds, 4 * std::sqrt(kSeeds * 0.95 * 0.05));
  EXPECT_GE(kept, 0.95 * kSeeds);
}

TEST(Grid, ManyCandidatesEachGetTheirOwnResult) {
  const Experiment experiment{.rules = {.upcard = Upcard::shown}, .games = 1};
  TotalRange hard{for_every_upcard(13), for_every_upcard(14), true};
  Space space;
  space.add_pairs({hard}, totals_from(17, 19));
  const std::vector<Standing> ranking = rank_grid(experiment, space, 10);
  ASSERT_EQ(ranking.size(), 3072U);
  for (const Standing& standing : ranking) {
    const Chart chart = chart_of(space[standing.candidate]);
    const Tally alone = evaluate(Backend::reference, experiment.job({&chart, 1}), {0, 10}).front();
    ASSERT_EQ(standing.estimate.mean, estimate(totals(alone), experiment.stakes()).mean);
  }
}

class EachBackend : public test::BackendTest {};

TEST_P(EachBackend, ThreadsChangeNoTally) {
  test::RandomGames random(1);
  std::vector<Chart> charts(kCandidatesPerDeal + 5);
  for (Chart& chart : charts) chart = random.chart();
  const Job job{.rules = kCasinoRules, .games = 1, .candidates = charts, .details = true};
  const SessionRange sessions = {37, 400};
  const std::vector<Tally> expected = evaluate(Backend::reference, job, sessions);
  for (const int threads : {1, 2, 7}) {
    std::vector<Tally> tallies(charts.size());
    with_threads(threads, [&] { evaluate_in_parallel(GetParam(), job, sessions, tallies); });
    EXPECT_TRUE(tallies == expected) << threads << " threads";
  }
}

// This changes only with dealing, the rules or basic strategy. A change to dealing must also raise
// kStreamVersion.
TEST_P(EachBackend, GivesThePinnedSignature) {
  EXPECT_EQ(signature(standard_workloads(), GetParam()), 0xb37b9659U);
}

INSTANTIATE_TEST_SUITE_P(Backends, EachBackend, testing::ValuesIn(built_backends()),
                         test::backend_name);

}  // namespace
}  // namespace pitboss
