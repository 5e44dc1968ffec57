// The largest results that the limits allow, in every round. A shoe of one rank plays the same
// round over and over, so each tally can be worked out by hand.
#include <gtest/gtest.h>

#include "core/kernel/evaluator.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/reference.hpp"

namespace pitboss {
namespace {

using Sum = Tally::Batches::Sum;

// A pair is split to four hands, and each is doubled.
struct Extreme {
  int pips;
  int cards;  // in a round
  int blackjacks;
  int bets;
};
// Each hand makes 21, and the dealer's nine busts.
constexpr Extreme kBest = {.pips = 7, .cards = 15, .blackjacks = 8, .bets = 0};
// Each hand busts.
constexpr Extreme kWorst = {.pips = 8, .cards = 14, .blackjacks = 0, .bets = -8};

class Extremes : public test::BackendTest {
 protected:
  Job job_of(const Extreme& extreme, Shuffle shuffle, int games, Ratio payout) const {
    const Card card = card_with_pips(extreme.pips);
    Job job{.rules = kCasinoRules, .games = games, .candidates = {&chart_, 1}, .details = true};
    job.rules.decks = kMaxDecks;
    job.rules.shuffle = shuffle;
    job.rules.penetration = {1, 1};
    job.rules.blackjack = Blackjack::any_21;
    job.rules.blackjack_pays = payout;
    job.opening = {.cards = {card, card_with_pips(9), card}};
    for (const Card other : kCards) {
      if (other != card) job.opening->gone[column(other)] = kMaxDecks * copies_per_deck(other);
    }
    return job;
  }

  static void expect_totals(const Job& job, const Extreme& extreme, Int128 sessions, Int128 rounds,
                            int units = 1) {
    const Ratio payout = job.rules.blackjack_pays;
    const Int128 round =
        2 * (extreme.blackjacks * payout.numerator + extreme.bets * payout.denominator);
    const Int128 score = round * rounds * units;
    const Tally tally =
        evaluate(GetParam(), job, {0, static_cast<std::uint64_t>(sessions)}).front();
    EXPECT_TRUE(tally.batches.total(Sum::rounds) == sessions * rounds);
    EXPECT_TRUE(tally.batches.total(Sum::rounds_squared) == sessions * rounds * rounds);
    EXPECT_TRUE(tally.batches.total(Sum::score) == sessions * score);
    EXPECT_TRUE(tally.batches.total(Sum::score_squared) == sessions * score * score);
    EXPECT_TRUE(tally.batches.total(Sum::score_by_rounds) == sessions * score * rounds);
    EXPECT_TRUE(tally.rounds.points_squared == sessions * rounds * round * round);
    EXPECT_TRUE((round > 0 ? tally.rounds.wins : tally.rounds.losses) == sessions * rounds);
    EXPECT_EQ(tally.scores.lowest(), floor_div(static_cast<std::int64_t>(score), score_grain(job)));
  }

  static constexpr Ratio kLargestPayout = {kMaxPayoutTerm, kMaxPayoutTerm - 1};
  static constexpr std::int64_t kShoe = std::int64_t{kMaxDecks} * kCardsPerDeck;

 private:
  Chart chart_ = test::split_and_double_everything();
};

// Enough games that a squared score is past 64 bits.
int many_games() { return test::long_checks() ? kMaxGames : 12'000; }

TEST_P(Extremes, TheLongestSession) {
  for (const Extreme& extreme : {kBest, kWorst}) {
    expect_totals(job_of(extreme, Shuffle::exhausted, many_games(), kLargestPayout), extreme, 1,
                  (kShoe * many_games() - 1) / extreme.cards + 1);
  }
}

TEST_P(Extremes, TheLargestBetsOfACounter) {
  const int games = test::long_checks() ? kMaxGames : 2 * RecentCountSums::kMostPasses + 1;
  for (const Extreme& extreme : {kBest, kWorst}) {
    Job job = job_of(extreme, Shuffle::cut_card, games, kLargestPayout);
    job.counter = Counter();
    job.counter->bets.fill(kMaxUnits);
    expect_totals(job, extreme, 1, ((kShoe - 1) / extreme.cards + 1) * games, kMaxUnits);
  }
}

// These scores are at the very bound that decides how long 32 bits can hold their sums.
TEST_P(Extremes, ShortSessionsThatFillTheNarrowSums) {
  constexpr int kGames = 160;
  expect_totals(job_of(kBest, Shuffle::every_round, kGames, {3, 2}), kBest, Int128{40} * kBatches,
                kGames);
}

INSTANTIATE_TEST_SUITE_P(Backends, Extremes, testing::ValuesIn(built_backends()),
                         test::backend_name);

}  // namespace
}  // namespace pitboss
