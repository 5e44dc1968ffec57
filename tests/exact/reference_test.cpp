// The solver against other people's figures.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "core/exact/solver.hpp"
#include "core/game/thresholds.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/classroom.hpp"
#include "tests/support/reference.hpp"

namespace pitboss {
namespace {

// The tables give twelve decimals.
constexpr double kLastDigit = 1e-12;

Card card_named(const std::string& text) {
  return *std::ranges::find(kCards, text, [](Card card) { return name(card); });
}

double ev_of(Action action, const std::vector<ActionValue>& values) {
  return values.at(std::ranges::find(values, action, &ActionValue::action) - values.begin()).ev;
}

TEST(SolverReference, OptimalPlayAndThePublishedCharts) {
  for (const test::Record& row : test::read_table("exact_ev.csv")) {
    SCOPED_TRACE(testing::PrintToString(row.fields));
    Solver solver(row.rules());
    const double published = solver.strategy_ev(test::published_chart(row.text("chart")));
    EXPECT_NEAR(published, row.number("strategy_ev"), kLastDigit);
    EXPECT_NEAR(solver.optimal_ev(), row.number("optimal_ev"), kLastDigit);
    EXPECT_GE(solver.best_chart().ev, published - 1e-15);
    EXPECT_LT(solver.best_chart().ev, solver.optimal_ev());
  }
}

TEST(SolverReference, Thresholds) {
  for (const test::Record& row : test::read_table("threshold_ev.csv")) {
    const Chart chart = stand_on(row.integer("hard"), row.integer("soft")).chart();
    for (const Upcard upcard : {Upcard::hidden, Upcard::shown}) {
      Rules rules = row.rules();
      rules.upcard = upcard;
      EXPECT_NEAR(Solver(rules).strategy_ev(chart), row.number("ev"), kLastDigit)
          << testing::PrintToString(row.fields);
    }
  }
}

TEST(SolverReference, EachActionOfAHand) {
  std::map<std::tuple<int, Soft17, int>, Solver> solvers;
  for (const test::Record& row : test::read_table("hand_ev.csv")) {
    SCOPED_TRACE(testing::PrintToString(row.fields));
    const std::array hand = {card_named(row.text("card1")), card_named(row.text("card2"))};
    const auto values = [&](int max_hands) {
      Rules rules = row.rules();
      rules.doubling = Doubling::any;
      rules.double_after_split = true;
      rules.max_hands = max_hands;
      Solver& solver =
          solvers.try_emplace({rules.decks, rules.soft17, max_hands}, rules).first->second;
      return solver.action_values(hand, card_named(row.text("upcard")));
    };
    EXPECT_NEAR(ev_of(Action::stand, values(4)), row.number("stand"), kLastDigit);
    // The analyzer lets a natural draw; here 21 stands by itself.
    if (hand_of(hand[0], hand[1]).total.value == kTwentyOne) continue;
    EXPECT_NEAR(ev_of(Action::hit, values(4)), row.number("hit"), kLastDigit);
    EXPECT_NEAR(ev_of(Action::double_down, values(4)), row.number("double"), kLastDigit);
    if (row.text("split_2hands_das").empty()) continue;
    EXPECT_NEAR(ev_of(Action::split, values(2)), row.number("split_2hands_das"), kLastDigit);
    EXPECT_NEAR(ev_of(Action::split, values(4)), row.number("split_4hands_das"), kLastDigit);
  }
}

TEST(SolverReference, DealerOutcomes) {
  for (const test::Record& row : test::read_table("dealer_probabilities.csv")) {
    SCOPED_TRACE(testing::PrintToString(row.fields));
    DealerOutcomes outcomes = Solver(row.rules()).dealer_outcomes(card_named(row.text("upcard")));
    if (row.integer("conditioned_on_no_natural") == 1) outcomes = outcomes.given_no_natural();
    for (int total = 17; total <= 21; ++total) {
      EXPECT_NEAR(outcomes.of_total(total), row.number(fmt::format("p{}", total)), kLastDigit);
    }
    EXPECT_NEAR(outcomes.natural, row.number("p_natural"), kLastDigit);
    EXPECT_NEAR(outcomes.bust, row.number("p_bust"), kLastDigit);
  }
}

TEST(SolverReference, EffectsOfRemoval) {
  std::map<std::string, std::array<std::optional<double>, kRanks>> effects;
  for (const test::Record& row : test::read_table("effects_of_removal.csv")) {
    SCOPED_TRACE(testing::PrintToString(row.fields));
    const Rules rules = row.rules();
    const Card removed = card_named(row.text("removed"));
    if (row.text("strategy") == "chart") {
      const Chart chart =
          test::published_chart(std::string(rules.decks == 1 ? "1deck" : "4to8deck") +
                                (rules.soft17 == Soft17::hit ? "_h17" : "_s17"));
      EXPECT_NEAR(Solver(rules, Composition(rules, std::array{removed})).strategy_ev(chart),
                  row.number("ev_after_removal"), kLastDigit);
    } else {
      const auto [of_rules, is_new] = effects.try_emplace(row.text("ev_full"));
      if (is_new) of_rules->second = Solver(rules).effects_of_removal();
      EXPECT_NEAR(of_rules->second[column(removed)].value(), row.number("effect"), kLastDigit);
    }
  }
}

TEST(SolverReference, OtherRules) {
  for (const test::Record& row : test::read_table("other_rules.csv")) {
    Solver solver(row.rules());
    // The source's charts hit a 16 that may not surrender to a ten, where standing is better.
    Chart chart = solver.best_chart().chart;
    Code& sixteen = chart.at(Row::of_total(hard_total(16)), Card::ten);
    if (sixteen == Code::surrender_or_stand) sixteen = Code::surrender_or_hit;

    const bool by_cards = row.text("strategy") == "optimal_cd";
    const double ev = by_cards ? solver.optimal_ev() : solver.strategy_ev(chart);
    EXPECT_NEAR(-100 * ev, row.number("house_edge_percent"), 0.002)
        << testing::PrintToString(row.fields);
  }
}

// This figure and the next come from calculations that share no code with the solver.
TEST(SolverReference, TheTextbookGameAtItsBest) {
  Solver solver({});
  EXPECT_NEAR(solver.optimal_ev(), -0.039554731295, kLastDigit);
  EXPECT_NEAR(solver.best_chart().ev, -0.039786542079, kLastDigit);
  EXPECT_EQ(solver.best_chart().chart, stand_on(15, 18).chart());
}

TEST(SolverReference, TheClassroomGameFavoursThePlayer) {
  EXPECT_NEAR(Solver(test::kClassroomRules).strategy_ev(test::classroom_chart()), 0.003500187474,
              kLastDigit);
}

}  // namespace
}  // namespace pitboss
