#include "core/exact/solver.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/game/thresholds.hpp"
#include "core/input_error.hpp"
#include "tests/support/charts.hpp"

namespace pitboss {
namespace {

using enum Card;
using Cards = std::vector<Card>;

constexpr Rules kOneDeck{.decks = 1, .upcard = Upcard::shown};

auto refuses(const std::string& cause) {
  return testing::ThrowsMessage<InputError>(testing::HasSubstr(cause));
}

Cards one_deck_without(const Cards& ranks) {
  Cards cards;
  for (const Card card : kCards) {
    if (std::ranges::count(ranks, card) == 0)
      cards.insert(cards.end(), copies_per_deck(card), card);
  }
  return cards;
}

TEST(Composition, RemovesCardsUnlessTheDeckIsInfinite) {
  const Composition shoe({}, Cards{five, ten, five});
  EXPECT_EQ(shoe.count(five), 6);
  EXPECT_EQ(shoe.count(ten), 31);
  EXPECT_EQ(shoe.size(), 101);
  EXPECT_EQ(Composition({.decks = kInfiniteDecks}, Cards(9, five)).count(five), 4);
}

TEST(Composition, RefusesToRemoveWhatItDoesNotHold) {
  EXPECT_THAT([] { return Composition(kOneDeck, Cards(5, ace)); },
              refuses("rank A: 5 given, but the shoe holds 4"));
}

TEST(Composition, RefusesAShoeThatARoundCouldUseUp) {
  const Cards removed = one_deck_without({eight, nine});
  EXPECT_EQ(Composition(kOneDeck, removed).size(), 8);
  EXPECT_THAT([&] { return Composition({.decks = 1, .max_hands = 2}, removed); },
              refuses("too small"));
}

TEST(Solver, RefusesHandsThatCannotBePlayed) {
  Solver solver(kOneDeck);
  const auto asking = [&](const Cards& hand, std::optional<Card> upcard) {
    return [&solver, hand, upcard] { solver.action_values(hand, upcard); };
  };
  EXPECT_THAT(asking({ten, six, nine}, two), refuses("bust: its cards add up to 25"));
  EXPECT_THAT(asking({ten}, two), refuses("at least two cards"));
  EXPECT_THAT(asking({two, two, two, two}, two), refuses("rank 2: 5 given"));
  EXPECT_THAT(asking({ten, six}, std::nullopt), refuses("no upcard"));
  EXPECT_THAT([] { Solver({}).action_values(Cards{ten, six}, ten); }, refuses("hide it"));
}

TEST(Solver, RefusesToAssumeNoNaturalWhenOneIsCertain) {
  Solver solver(kOneDeck, Composition(kOneDeck, one_deck_without({ace, ten})));
  EXPECT_THAT([&] { solver.action_values(Cards{ace, ace, ace}, ace); }, refuses("sure to have"));
}

TEST(Solver, RefusesAChartThatUsesAHiddenUpcard) {
  EXPECT_THAT([] { Solver({}).strategy_ev(test::published_chart("2deck_s17")); },
              refuses("varies with the upcard"));
}

TEST(Solver, ValuesAHandOfManyCards) {
  // Only tens are left: the dealer makes 20, and a hit busts.
  Solver solver(kOneDeck, Composition(kOneDeck, one_deck_without({four, ten})));
  const std::vector<ActionValue> values = solver.action_values(Cards(4, four), ten);
  ASSERT_EQ(values.size(), 2U);
  EXPECT_DOUBLE_EQ(values[0].ev, -1);
  EXPECT_DOUBLE_EQ(values[1].ev, -1);

  // A well-known exception: 16 stands against a ten once it has three cards.
  Solver six_decks({.decks = 6, .upcard = Upcard::shown});
  EXPECT_EQ(six_decks.action_values(Cards{ten, six}, ten).front().action, Action::hit);
  EXPECT_EQ(six_decks.action_values(Cards{four, five, seven}, ten).front().action, Action::stand);
}

TEST(Solver, ValuesTheLongestHand) {
  // Twenty-one aces win unless the dealer makes 21 too.
  Solver solver({.decks = kInfiniteDecks, .soft17 = Soft17::hit});
  const std::vector<ActionValue> values = solver.action_values(Cards(21, ace), std::nullopt);
  ASSERT_EQ(values.size(), 1U);
  EXPECT_NEAR(values[0].ev, 1 - solver.dealer_outcomes({}).given_no_natural().of_total(21), 1e-14);
}

TEST(Solver, KnowsNothingOfARankThatTheShoeLacks) {
  Solver solver(kOneDeck, Composition(kOneDeck, Cards(4, five)));
  EXPECT_THAT([&] { solver.dealer_outcomes(five); }, refuses("the shoe holds 0"));
  EXPECT_EQ(solver.effects_of_removal()[column(five)], std::nullopt);
}

TEST(Solver, GivesTheSameDoublesWhateverWasAskedBefore) {
  const Rules rules{.upcard = Upcard::shown, .doubling = Doubling::any, .max_hands = 4};
  Solver asked_before(rules);
  asked_before.strategy_ev(stand_on(17, 17).chart());
  asked_before.margins();
  EXPECT_EQ(asked_before.optimal_ev(), Solver(rules).optimal_ev());
  EXPECT_EQ(asked_before.best_chart().ev,
            Solver(rules).strategy_ev(asked_before.best_chart().chart));
}

}  // namespace
}  // namespace pitboss
