#include <gtest/gtest.h>

#include "core/exact/solver.hpp"
#include "tests/exact/small_games.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/reference.hpp"

namespace pitboss {
namespace {

using enum Card;

constexpr Rules kCasino{.decks = 6,
                        .upcard = Upcard::shown,
                        .doubling = Doubling::any,
                        .max_hands = 4,
                        .double_after_split = true,
                        .surrender = Surrender::late};

Row hard(int total) { return Row::of_total(hard_total(total)); }

// With the upcard hidden, a cell is a whole row.
Chart with_cell(const Rules& rules, Chart chart, Row row, Card upcard, Code code) {
  for (const Card card : kCards) {
    if (card == upcard || rules.upcard == Upcard::hidden) chart.at(row, card) = code;
  }
  return chart;
}

void expect_no_better_neighbour(const Rules& rules, const Composition& shoe, Card upcard) {
  Solver solver(rules, shoe);
  const BestChart best = solver.best_chart();
  EXPECT_EQ(best.chart, as_played(rules, best.chart));
  for (const Row row : kRows) {
    std::vector<Chart> tried = {best.chart};
    for (int index = 0; index < kCodes; ++index) {
      const auto code = static_cast<Code>(index);
      if (only_for_pairs(code) && !row.is_pair()) continue;
      const Chart changed = as_played(rules, with_cell(rules, best.chart, row, upcard, code));
      if (std::ranges::count(tried, changed) > 0) continue;
      tried.push_back(changed);
      EXPECT_LE(solver.strategy_ev(changed), best.ev + 1e-14)
          << name(row) << " against " << name(upcard) << ": " << name(code);
    }
  }
}

TEST(BestChart, NoChangeOfOneCellImprovesItAtTheCasino) {
  for (const Card upcard : kCards) {
    if (test::long_checks() || upcard == five || upcard == ten || upcard == ace) {
      expect_no_better_neighbour(kCasino, Composition(kCasino), upcard);
    }
  }
}

TEST(BestChart, NoChangeOfOneCellImprovesItWhenOnlyOriginalBetsAreLost) {
  Rules rules = kCasino;
  rules.decks = 1;
  rules.surrender = Surrender::none;
  rules.hole_card = HoleCard::original_bets;
  expect_no_better_neighbour(rules, Composition(rules), ten);
}

TEST(BestChart, NoChangeOfOneCellImprovesItUnderRandomRules) {
  for (int seed = 0; seed < (test::long_checks() ? 200 : 12); ++seed) {
    SCOPED_TRACE(seed);
    test::SmallGames random(seed);
    Rules rules = random.rules();
    const bool small = seed % 4 != 0;
    if (!small) rules.decks = seed / 4 % (kMaxDecks + 1);
    const Composition shoe = small ? random.small_shoe(rules) : Composition(rules);
    expect_no_better_neighbour(rules, shoe, seed % 3 == 0 ? ten : random.card(shoe));
  }
}

TEST(BestChart, DiffersFromThePublishedOneInASingleCell) {
  Chart expected = test::published_chart("4to8deck_s17");
  expected.at(hard(16), ten) = Code::surrender_or_stand;
  EXPECT_EQ(Solver(kCasino).best_chart().chart, as_played(kCasino, expected));
}

TEST(BestChart, StandsWhereTheoryHasItForAnInfiniteDeck) {
  const Chart chart = Solver({.decks = kInfiniteDecks, .upcard = Upcard::shown}).best_chart().chart;
  for (int total = 4; total <= 21; ++total) {
    for (const Card upcard : kCards) {
      const int lowest = total == 12 ? 4 : 2;
      const bool stands =
          total >= 17 || (total >= 12 && pips(upcard) >= lowest && pips(upcard) <= 6);
      EXPECT_EQ(chart.at(hard(total), upcard), stands ? Code::stand : Code::hit)
          << total << " against " << name(upcard);
    }
  }
}

TEST(BestChart, IgnoresAHiddenUpcard) {
  Rules rules = kCasino;
  rules.upcard = Upcard::hidden;
  Solver solver(rules);
  EXPECT_FALSE(uses_upcard(rules, solver.best_chart().chart));
  EXPECT_EQ(solver.margins().at(hard(16), two), solver.margins().at(hard(16), ace));
  EXPECT_LT(solver.optimal_ev(), Solver(kCasino).best_chart().ev);
}

TEST(BestChart, FillsCellsThatNoRoundReaches) {
  // Aces are always split, and then may not draw.
  EXPECT_EQ(Solver(kCasino).best_chart().chart.at(Row::of_total(soft_total(12)), six),
            Code::double_or_hit);

  const Rules rules{.decks = 1, .upcard = Upcard::shown};
  Solver no_aces(rules, Composition(rules, std::array{ace, ace, ace, ace}));
  EXPECT_EQ(no_aces.best_chart().chart.at(hard(8), ace), Code::hit);
  EXPECT_EQ(no_aces.best_chart().chart.at(hard(19), ace), Code::stand);
  EXPECT_EQ(no_aces.margins().at(hard(8), ace), std::nullopt);
}

TEST(Margins, OfAPairAreTheGapBetweenItsTwoBestActions) {
  // hand_ev.csv has the figures, whose play by exact cards is a chart's here.
  Rules rules = kCasino;
  rules.soft17 = Soft17::hit;
  EXPECT_NEAR(Solver(rules).margins().at(Row::of_pair(ten), six).value(),
              0.676589938359 - 0.450852017979, 1e-11);
}

TEST(Margins, OfATotalAreThoseOfAnyOneHandWithAnInfiniteDeck) {
  Rules rules = kCasino;
  rules.decks = kInfiniteDecks;
  Solver solver(rules);
  const Margins margins = solver.margins();
  for (const Card upcard : kCards) {
    EXPECT_EQ(margins.at(hard(21), upcard), std::nullopt);
    for (const std::array<Card, 2> hand :
         {std::array{six, five}, {ten, two}, {ten, six}, {ace, seven}}) {
      const std::vector<ActionValue> values = solver.action_values(hand, upcard);
      const Row row = Row::of_total(hand_of(hand[0], hand[1]).total);
      EXPECT_NEAR(margins.at(row, upcard).value(), values[0].ev - values[1].ev, 1e-12)
          << name(row) << " against " << name(upcard);
    }
  }
}

}  // namespace
}  // namespace pitboss
