// Candidates that share their rounds, against the plain engine.
#include <gtest/gtest.h>

#include <algorithm>

#include "core/kernel/evaluator.hpp"
#include "core/kernel/vector/sharing_plan.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/random_games.hpp"
#include "tests/support/reference.hpp"

namespace pitboss {
namespace {

using test::RandomGames;

bool shares(const Job& job) { return plan_sharing(job, JobTables(job)).has_value(); }

std::vector<Chart> blind_grid() {
  std::vector<Chart> charts;
  for (int hard = 10; hard <= kTwentyOne; ++hard) {
    for (int soft = 12; soft <= kTwentyOne; ++soft) charts.push_back(stand_on(hard, soft).chart());
  }
  return charts;
}

// One chart that stands and hits at random, with every mixture of changes to a few cells.
std::vector<Chart> variations(RandomGames& random) {
  const auto any_cell = [&] {
    const bool soft = random.between(0, 2) == 0;
    const Total total =
        soft ? soft_total(random.between(12, 20)) : hard_total(random.between(4, 20));
    return std::pair(Row::of_total(total), kCards[random.between(0, kRanks - 1)]);
  };
  const auto reverse = [](Chart& chart, Row row, Card upcard) {
    const Code code = chart.at(row, upcard) == Code::hit ? Code::stand : Code::hit;
    for (const Row other : kRows) {
      if (other.total() == row.total()) chart.at(other, upcard) = code;
    }
  };
  std::vector<Chart> charts = {random.thresholds(true).chart()};
  for (int change = 0; change < 30; ++change) {
    const auto [row, upcard] = any_cell();
    reverse(charts.front(), row, upcard);
  }
  while (charts.size() < 64) {
    const auto [row, upcard] = any_cell();
    for (std::size_t at = 0, end = charts.size(); at < end; ++at) {
      reverse(charts.emplace_back(Chart(charts[at])), row, upcard);
    }
  }
  charts.resize(random.between(40, 64));
  return charts;
}

class Sharing : public test::BackendTest {};

TEST_P(Sharing, AgreesOnRandomGames) {
  for (int seed = 0; seed < (test::long_checks() ? 3000 : 150); ++seed) {
    RandomGames random(seed);
    const std::vector<Chart> charts = seed % 4 == 0 ? blind_grid() : variations(random);
    const Rules rules = random.hit_or_stand_rules();
    Job job{.rules = rules,
            .games = random.between(1, rules.game_is_one_round() ? 150 : 3),
            .stream = {random.bits()},
            .candidates = charts};
    if (seed % 5 == 0) job.opening = random.opening();
    ASSERT_TRUE(shares(job)) << "seed " << seed;
    const std::uint64_t first = random.bits() % kMaxSessions;
    const SessionRange sessions = {first, first + random.between(1, 24)};
    ASSERT_EQ(evaluate(GetParam(), job, sessions), evaluate(Backend::reference, job, sessions))
        << "seed " << seed;
  }
}

// A shoe of aces and twos makes the longest rounds there are.
TEST_P(Sharing, AgreesOnTheLongestRounds) {
  const std::vector<Chart> charts = blind_grid();
  Job job{.rules = {.decks = kMaxDecks, .soft17 = Soft17::hit, .both_bust = BothBust::push},
          .games = 2,
          .candidates = charts,
          .opening = ForcedOpening::of(Card::ace, Card::ace, Card::ace)};
  for (const Card card : kCards) {
    if (pips(card) > 2) job.opening->gone[column(card)] = kMaxDecks * copies_per_deck(card);
  }
  job.opening->gone[column(card_with_pips(2))] = 28;
  ASSERT_TRUE(shares(job));
  EXPECT_EQ(evaluate(GetParam(), job, {0, 64}), evaluate(Backend::reference, job, {0, 64}));
}

TEST_P(Sharing, AgreesOnSessionsThatOutgrowBytesAndNarrowSums) {
  const std::vector<Chart> grid = blind_grid();
  Job job{.rules = {}, .games = 150, .candidates = std::span(grid).last(60)};
  job.rules.blackjack_pays = {kMaxPayoutTerm, kMaxPayoutTerm - 1};
  ASSERT_TRUE(shares(job));
  EXPECT_EQ(evaluate(GetParam(), job, {61, 66}), evaluate(Backend::reference, job, {61, 66}));
}

INSTANTIATE_TEST_SUITE_P(Backends, Sharing,
                         testing::ValuesIn(test::built_backends_but(
                             {Backend::reference, Backend::portable, Backend::cuda})),
                         test::backend_name);

TEST(SharingPlan, IsOnlyForManyAlikeCandidatesThatHitAndStand) {
  const std::vector<Chart> grid = blind_grid();
  EXPECT_TRUE(shares({.rules = {}, .candidates = grid}));
  EXPECT_FALSE(shares({.rules = {}, .candidates = std::span(grid).first(4)}));
  EXPECT_FALSE(shares({.rules = {}, .candidates = grid, .details = true}));

  RandomGames random(1);
  std::vector<Chart> charts(kCandidatesPerDeal);
  std::ranges::generate(charts, [&] { return random.chart(); });
  EXPECT_FALSE(shares({.rules = kCasinoRules, .candidates = charts}));
  EXPECT_FALSE(shares({.rules = {.upcard = Upcard::shown}, .candidates = charts}));
}

}  // namespace
}  // namespace pitboss
