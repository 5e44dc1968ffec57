// Every backend against the plain engine. A range of at most 64 sessions puts each in its own
// batch, so equal tallies mean equal sessions.
#include <gtest/gtest.h>

#include "core/kernel/evaluator.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/random_games.hpp"
#include "tests/support/reference.hpp"

namespace pitboss {
namespace {

using test::RandomGames;
using test::split_and_double_everything;

class Agreement : public test::BackendTest {
 protected:
  static testing::AssertionResult agrees(const Job& job, SessionRange sessions) {
    if (evaluate(GetParam(), job, sessions) == evaluate(Backend::reference, job, sessions)) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "in sessions " << sessions.begin << ".." << sessions.end;
  }

  template <class MakeRules, class MakeChart>
  static void expect_on_random_games(MakeRules make_rules, MakeChart make_chart,
                                     void (*amend)(RandomGames&, Job&) = nullptr) {
    for (int seed = 0; seed < (test::long_checks() ? 5000 : 300); ++seed) {
      RandomGames random(seed);
      // Several candidates share their openings, and one or two do not.
      std::vector<Chart> charts(seed % 7 == 0 ? 4 : seed % 7 == 1 ? 1 : 2);
      for (Chart& chart : charts) chart = make_chart(random);
      const Rules rules = make_rules(random);
      Job job{.rules = rules,
              .games = random.between(1, rules.game_is_one_round() ? 150 : 6),
              .stream = {random.bits(), seed % 3 == 0 ? Purpose::search : Purpose::report},
              .candidates = charts,
              .details = seed % 2 == 0};
      if (amend != nullptr) amend(random, job);
      const std::uint64_t first = random.bits() % kMaxSessions;
      ASSERT_TRUE(agrees(job, {first, first + random.between(1, kBatches)})) << "seed " << seed;
    }
  }
};

Rules hit_or_stand(RandomGames& random) { return random.hit_or_stand_rules(); }
Rules casino(RandomGames& random) { return random.casino_rules(); }

void force_opening(RandomGames& random, Job& job) { job.opening = random.opening(); }

void count_cards(RandomGames& random, Job& job) {
  job.rules.shuffle = Shuffle::cut_card;
  job.rules.decks = std::max(job.rules.decks, 1);
  if (random.between(0, 3) == 0) job.rules.penetration = {1, 1};
  job.games = random.between(1, 4);
  job.counter = random.counter(job.rules.decks);
  if (random.between(0, 3) == 0) force_opening(random, job);
}

TEST_P(Agreement, BlindThresholds) {
  expect_on_random_games(hit_or_stand,
                         [](auto& random) { return random.thresholds(false).chart(); });
}

TEST_P(Agreement, ThresholdsForEachUpcard) {
  expect_on_random_games(hit_or_stand,
                         [](auto& random) { return random.thresholds(true).chart(); });
}

TEST_P(Agreement, ChartsUnderHitOrStandRules) {
  expect_on_random_games(hit_or_stand, [](auto& random) { return random.chart(); });
}

TEST_P(Agreement, ThresholdsUnderCasinoRules) {
  expect_on_random_games(casino, [](auto& random) { return random.thresholds(false).chart(); });
}

TEST_P(Agreement, ChartsUnderCasinoRules) {
  expect_on_random_games(casino, [](auto& random) { return random.chart(); });
}

TEST_P(Agreement, SplittingAndDoublingEverything) {
  expect_on_random_games(casino, [](auto&) { return split_and_double_everything(); });
}

TEST_P(Agreement, ForcedOpenings) {
  expect_on_random_games(
      hit_or_stand, [](auto& random) { return random.thresholds(true).chart(); }, force_opening);
  expect_on_random_games(
      casino, [](auto& random) { return random.chart(); }, force_opening);
}

TEST_P(Agreement, SystemsRampsAndIndices) {
  expect_on_random_games(
      casino, [](auto& random) { return random.chart(); }, count_cards);
}

TEST_P(Agreement, TheLargestBetsAndPayoutsOfACounter) {
  const std::vector<Chart> charts = {split_and_double_everything()};
  Job job{.rules = kCasinoRules,
          .games = 1100,
          .candidates = charts,
          .details = true,
          .counter = Counter()};
  job.rules.decks = kMaxDecks;
  job.rules.blackjack = Blackjack::any_21;
  job.rules.blackjack_pays = {kMaxPayoutTerm, kMaxPayoutTerm - 1};
  job.counter->bets.fill(kMaxUnits);
  job.counter->system.tags.fill(kHalves * kMaxTag);
  EXPECT_TRUE(agrees(job, {30, 34}));
}

TEST_P(Agreement, ShoesCutAtTheLastCard) {
  const std::vector<Chart> charts = {split_and_double_everything(), stand_on(21, 21).chart()};
  for (const int decks : {1, 8}) {
    Rules rules = kCasinoRules;
    rules.decks = decks;
    rules.penetration = {1, 1};
    rules.resplit_aces = rules.hit_split_aces = true;
    for (std::uint64_t first = 0; first < 600; first += 61) {
      EXPECT_TRUE(
          agrees({.rules = rules, .candidates = charts, .details = true}, {first, first + 61}));
    }
  }
}

TEST_P(Agreement, SessionsAcrossTheCountersWordBoundary) {
  const std::vector<Chart> charts = {stand_on(15, 18).chart()};
  const std::uint64_t boundary = std::uint64_t{1} << 32;
  EXPECT_TRUE(agrees({.rules = {}, .candidates = charts}, {boundary - 29, boundary + 30}));
}

TEST_P(Agreement, ScoresTooLargeForNarrowSums) {
  const std::vector<Chart> charts = {split_and_double_everything()};
  Rules rules = kCasinoRules;
  rules.blackjack = Blackjack::any_21;
  rules.blackjack_pays = {kMaxPayoutTerm, kMaxPayoutTerm - 1};
  EXPECT_TRUE(
      agrees({.rules = rules, .games = 4000, .candidates = charts, .details = true}, {5, 8}));
}

TEST_P(Agreement, EnoughSessionsToEmptyTheNarrowSums) {
  const std::vector<Chart> charts = {stand_on(15, 18).chart()};
  const Job job{.rules = {.decks = kInfiniteDecks, .blackjack_pays = {kMaxPayoutTerm, 1}},
                .games = 1,
                .candidates = charts,
                .details = true};
  EXPECT_TRUE(agrees(job, {3, 100'000}));
}

INSTANTIATE_TEST_SUITE_P(Backends, Agreement,
                         testing::ValuesIn(test::built_backends_but({Backend::reference})),
                         test::backend_name);

}  // namespace
}  // namespace pitboss
