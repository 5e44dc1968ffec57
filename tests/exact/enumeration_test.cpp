// The solver against the plain engine, played through every order of a small shoe.
#include <gtest/gtest.h>

#include <algorithm>
#include <utility>

#include "core/exact/all_bust.hpp"
#include "core/exact/column.hpp"
#include "core/exact/solver.hpp"
#include "core/game/thresholds.hpp"
#include "tests/exact/small_games.hpp"
#include "tests/support/reference.hpp"

namespace pitboss {
namespace {

constexpr double kRounding = 1e-12;

int games(int usual) { return test::long_checks() ? 10 * usual : usual; }

std::optional<Card> seen(const Rules& rules, Card upcard) {
  return rules.upcard == Upcard::shown ? std::optional(upcard) : std::nullopt;
}

// The solver gives no advice to a hand that leaves only tens behind a dealer's ace.
bool hand_can_take_all_but_tens(const Composition& shoe) {
  int pips_of_others = 0;
  for (const Card card : kCards) {
    if (card != Card::ten) pips_of_others += shoe.count(card) * pips(card);
  }
  return shoe.count(Card::ace) > 0 && pips_of_others - pips(Card::ace) <= kTwentyOne;
}

// Follows the solver's advice. After a split it takes the advice for the same cards without one,
// and splits again whenever it may.
test::Player advised_by(Solver& solver, const Rules& rules) {
  return [&solver, rules](const Round& round, std::span<const Card> held) {
    const Actions allowed = round.allowed(rules);
    if (round.hand(round.current()).from_split && allowed.has(Action::split)) return Action::split;
    const auto values = solver.action_values(held, seen(rules, round.dealer().first));
    return std::ranges::find_if(values, [&](auto value) { return allowed.has(value.action); })
        ->action;
  };
}

TEST(Enumeration, AgreesOnRandomChartsAndRules) {
  for (int seed = 0; seed < games(60); ++seed) {
    test::SmallGames random(seed);
    const Rules rules = random.rules();
    const Composition shoe = random.small_shoe(rules);
    const Chart chart = random.chart(rules);
    EXPECT_NEAR(Solver(rules, shoe).strategy_ev(chart), test::enumerated_ev(rules, shoe, chart),
                kRounding)
        << "seed " << seed;
  }
}

TEST(Enumeration, AgreesOnSplitsThatLoseOnlyTheOriginalBet) {
  for (int seed = 0; seed < games(30); ++seed) {
    test::SmallGames random(1000 + seed);
    Rules rules = random.rules();
    rules.blackjack = Blackjack::two_cards;
    rules.hole_card = HoleCard::original_bets;
    rules.max_hands = 2 + seed % 3;
    const Composition shoe = random.small_shoe(rules);
    const Chart chart = random.chart(rules);
    EXPECT_NEAR(Solver(rules, shoe).strategy_ev(chart), test::enumerated_ev(rules, shoe, chart),
                kRounding)
        << "seed " << seed;
  }
}

TEST(Enumeration, AgreesOnAnInfiniteDeck) {
  for (int seed = 0; seed < games(6); ++seed) {
    test::SmallGames random(2000 + seed);
    Rules rules = random.rules();
    rules.decks = kInfiniteDecks;
    rules.hole_card = static_cast<HoleCard>(seed % 3);
    rules.max_hands = 1;
    const Chart chart = random.chart(rules);
    EXPECT_NEAR(Solver(rules).strategy_ev(chart),
                test::enumerated_ev(rules, Composition(rules), chart), kRounding)
        << "seed " << seed;
  }
}

TEST(Enumeration, AgreesOnSplitsFromAnInfiniteDeck) {
  // Hands that double or stand end in few enough ways to list.
  Chart chart;
  for (const Card upcard : kCards) {
    chart.at(Row::of_pair(Card::eight), upcard) = Code::split;
    for (const int total : {11, 15, 16}) {
      chart.at(Row::of_total(hard_total(total)), upcard) = Code::double_or_stand;
    }
  }
  const Rules rules{.decks = kInfiniteDecks,
                    .doubling = Doubling::any,
                    .max_hands = test::long_checks() ? 3 : 2,
                    .double_after_split = true,
                    .hole_card = HoleCard::original_bets};
  EXPECT_NEAR(Solver(rules).strategy_ev(chart),
              test::enumerated_ev(rules, Composition(rules), chart), kRounding);
}

TEST(Enumeration, FollowingTheAdviceWinsTheOptimalEv) {
  for (int seed = 0; seed < games(40); ++seed) {
    test::SmallGames random(3000 + seed);
    const Rules rules = random.rules();
    const Composition shoe = random.small_shoe(rules);
    if (hand_can_take_all_but_tens(shoe)) continue;
    Solver solver(rules, shoe);
    EXPECT_NEAR(solver.optimal_ev(), test::enumerate(rules, shoe, advised_by(solver, rules)).ev,
                kRounding)
        << "seed " << seed;
  }
}

TEST(Enumeration, AgreesOnTheValueOfEachAction) {
  for (int seed = 0; seed < games(150); ++seed) {
    test::SmallGames random(4000 + seed);
    Rules rules = random.rules();
    rules.upcard = Upcard::shown;
    // The engine must show every natural, for the enumeration to condition on there being none.
    rules.both_bust = rules.has_hole_card() ? rules.both_bust : BothBust::push;
    if (!rules.has_hole_card() && rules.surrender == Surrender::early) {
      rules.surrender = Surrender::late;
    }
    const Composition shoe = random.small_shoe(rules);
    const std::array dealt = {random.card(shoe), random.card(shoe), random.card(shoe)};
    const auto too_many = [&](Card card) {
      return std::ranges::count(dealt, card) > shoe.count(card);
    };
    if (std::ranges::any_of(dealt, too_many)) continue;
    if (dealt[1] == Card::ace && hand_can_take_all_but_tens(shoe)) continue;

    Solver solver(rules, shoe);
    const test::Player advised = advised_by(solver, rules);
    for (const ActionValue& value : solver.action_values({{dealt[0], dealt[2]}}, dealt[1])) {
      const test::Player player = [&](const Round& round, std::span<const Card> held) {
        const bool first_decision = held.size() == 2 && !round.hand(round.current()).from_split;
        return first_decision ? value.action : advised(round, held);
      };
      const auto [ev, natural, ev_of_naturals] = test::enumerate(rules, shoe, player, dealt);
      const double given_none = (ev - ev_of_naturals) / (1 - natural);
      const bool may_surrender_early =
          rules.surrender == Surrender::early && hand_of(dealt[0], dealt[2]).total.value < 21;
      const bool peeked = rules.has_hole_card() && !may_surrender_early;
      EXPECT_NEAR(value.ev, given_none, kRounding) << "seed " << seed;
      EXPECT_NEAR(value.ev_overall, peeked ? given_none : ev, kRounding) << "seed " << seed;
    }
  }
}

TEST(AllBust, PoolingShoesBarelyMovesTheEv) {
  const Rules rules{.decks = 1, .max_hands = 4, .hole_card = HoleCard::original_bets};
  const Composition shoe(rules);
  exact::Table table(rules, shoe);
  exact::Column against_ten(table, std::array{Card::ten});
  const Chart chart = stand_on(17, 18).chart();
  const exact::Policy policy = exact::policy_of(rules, chart, Card::ten);
  const exact::SplitVisits visits{
      .unpaired = against_ten.seat(Card::eight, exact::SecondCard::unpaired).visits(policy),
      .paired = against_ten.seat(Card::eight, exact::SecondCard::paired).visits(policy)};

  const double unpooled = chance_all_bust(rules, shoe, Card::eight, visits, 1e18);
  const double usual = chance_all_bust(rules, shoe, Card::eight, visits);
  const double coarsest = chance_all_bust(rules, shoe, Card::eight, visits, 0);
  const double at_stake =
      against_ten.at_stake(against_ten.seat(), exact::set_of(Card::eight, Card::eight));
  EXPECT_NE(usual, unpooled);
  EXPECT_NEAR(at_stake * usual, at_stake * unpooled, 1e-11);
  EXPECT_NEAR(at_stake * coarsest, at_stake * unpooled, 1e-8);
}

}  // namespace
}  // namespace pitboss
