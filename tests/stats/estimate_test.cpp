#include "core/stats/estimate.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "core/stats/jackknife.hpp"

namespace pitboss {
namespace {

// At 3:2 a bet is four points, so with this bet a point is a dollar.
constexpr Stakes kDollarPoints{PointScale(Rules()), 4};

Tally tally_of(const std::vector<std::int64_t>& scores,
               const std::vector<std::int64_t>& rounds = {}) {
  Tally tally;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    tally.batches.add_session(batch_of(i), scores[i], rounds.empty() ? 1 : rounds[i]);
  }
  return tally;
}

double mean_of(const Totals& sums) { return estimate(sums, kDollarPoints).mean; }

TEST(Estimate, MatchesAWorkedExample) {
  const Estimate figures = estimate(totals(tally_of({-4, 0, 8, 12}, {1, 2, 2, 3})), kDollarPoints);
  EXPECT_EQ(figures.sessions, 4U);
  EXPECT_EQ(figures.rounds, 8U);
  EXPECT_DOUBLE_EQ(figures.mean, 4);
  EXPECT_DOUBLE_EQ(figures.variance, 160.0 / 3);
  EXPECT_DOUBLE_EQ(figures.mean_se, std::sqrt(40.0 / 3));
  EXPECT_DOUBLE_EQ(figures.p_ahead, 0.5);
  EXPECT_DOUBLE_EQ(figures.ev_per_round, 0.5);
  // At two points a round the residuals are -6, -4, 4 and 6.
  EXPECT_DOUBLE_EQ(figures.ev_per_round_se, std::sqrt(104.0 / 3 / 4) / 2 / 4);
}

TEST(Estimate, ALargeMeanCostsTheVarianceNoDigits) {
  constexpr std::int64_t kFar = -2'000'000'000'000;
  EXPECT_DOUBLE_EQ(estimate(totals(tally_of({kFar, kFar + 1, kFar + 3})), kDollarPoints).variance,
                   7.0 / 3);
}

TEST(Estimate, OneSessionHasNoError) {
  const Tally tally = tally_of({5});
  EXPECT_TRUE(std::isnan(estimate(totals(tally), kDollarPoints).mean_se));
  EXPECT_TRUE(std::isnan(Jackknife(tally, mean_of).standard_error()));
}

TEST(Estimate, IntervalsUseStudentsT) {
  EXPECT_NEAR(reach_of_95(5), 2.776445, 1e-6);
  EXPECT_NEAR(reach_of_95(kMaxSessions), 1.959964, 1e-6);
}

TEST(Jackknife, OfAMeanIsTheUsualError) {
  EXPECT_NEAR(Jackknife(tally_of({-4, 0, 8, 12}), mean_of).standard_error(), std::sqrt(40.0 / 3),
              1e-6);
}

TEST(Jackknife, ADifferenceCancelsSharedLuck) {
  const Jackknife lead = Jackknife(tally_of({101, -197, 302}), mean_of) -
                         Jackknife(tally_of({100, -200, 300}), mean_of);
  EXPECT_NEAR(lead.value(), 2, 1e-12);
  EXPECT_NEAR(lead.standard_error(), std::sqrt(1.0 / 3), 1e-5);
}

TEST(Histogram, CountsInAnyOrder) {
  Histogram first;
  Histogram second;
  first.add(3, 2);
  first.add(-2);
  second.add(7);
  second += first;
  EXPECT_EQ(second.lowest(), -2);
  EXPECT_EQ(second.count(-2, 7), 3U);
  EXPECT_EQ(second.quantile(0.5), 3);
  EXPECT_EQ(floor_div(-1, 2), -1);
}

}  // namespace
}  // namespace pitboss
