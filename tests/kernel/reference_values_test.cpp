// Simulation against values worked out elsewhere, and against the solver.
#include <gtest/gtest.h>

#include <cmath>

#include "core/exact/solver.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/classroom.hpp"
#include "tests/support/random_games.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/simulation.hpp"

namespace pitboss {
namespace {

using test::read_table;
using test::Record;
using test::simulate;
using test::within_sampling_error;

double rounds_to_play() { return test::long_checks() ? 1e9 : 2e7; }

test::Simulated first_rounds(const Rules& rules, const Chart& chart,
                             double rounds = rounds_to_play()) {
  constexpr int kGames = 100;
  return simulate({.rules = rules, .games = kGames, .bet = 1}, chart, rounds / kGames);
}

testing::AssertionResult has_ev(const Estimate& estimate, double ev) {
  return within_sampling_error(estimate.ev_per_round, ev, estimate.ev_per_round_se);
}

Chart thresholds_of(const Record& row) {
  return stand_on(row.integer("hard"), row.integer("soft")).chart();
}

TEST(ReferenceValues, TextbookSessions) {
  constexpr double kTheirSessions = 2e7;
  const double sessions = test::long_checks() ? kTheirSessions : 1e6;
  // Scores are close to normal, and a session's rounds have an SD under 4.
  const double both = std::sqrt(1 / sessions + 1 / kTheirSessions);
  for (const Record& row : read_table("textbook.csv")) {
    const Estimate ours = simulate({}, thresholds_of(row), sessions).estimate;
    EXPECT_TRUE(within_sampling_error(ours.mean, row.number("mean"),
                                      std::hypot(ours.mean_se, row.number("mean_se"))));
    EXPECT_TRUE(within_sampling_error(ours.variance, row.number("variance"),
                                      ours.variance * std::sqrt(2) * both));
    EXPECT_TRUE(within_sampling_error(static_cast<double>(ours.rounds) / sessions,
                                      row.number("rounds_per_session"), 4 * both));
  }
}

TEST(ReferenceValues, Thresholds) {
  for (const Record& row : read_table("threshold_ev.csv")) {
    EXPECT_TRUE(has_ev(first_rounds(row.rules(), thresholds_of(row)).estimate, row.number("ev")));
  }
}

// The exact mean and variance come from a separate calculation.
TEST(ReferenceValues, Classroom) {
  const double rounds = 10 * rounds_to_play();
  const auto [estimate, rates] =
      first_rounds(test::kClassroomRules, test::classroom_chart(), rounds);
  EXPECT_TRUE(has_ev(estimate, 0.003500187474));
  // A round's square lies from 0 to 2.25, so its SD is at most half of that.
  EXPECT_TRUE(within_sampling_error(rates.sd * rates.sd, 0.979054466, 1.125 / std::sqrt(rounds)));
}

TEST(ReferenceValues, PublishedCharts) {
  for (const Record& row : read_table("exact_ev.csv")) {
    const Chart chart = test::published_chart(row.text("chart"));
    EXPECT_TRUE(has_ev(first_rounds(row.rules(), chart).estimate, row.number("strategy_ev")))
        << testing::PrintToString(row.fields);
  }
}

Chart strategy_of(const Record& row) {
  const std::string& strategy = row.text("strategy");
  if (strategy == "chart") return test::published_chart(row.text("chart"));
  if (strategy == "always_stand") return stand_on(4, 12).chart();
  return stand_on(strategy == "never_bust" ? 12 : 17, 17).chart();
}

TEST(ReferenceValues, DistributionOfARound) {
  const double rounds = rounds_to_play();
  for (const Record& row : read_table("round_distribution.csv")) {
    double wins = 0;
    double fourth_moment = 0;
    for (const auto& [heading, chance] : row.fields) {
      if (!heading.starts_with("p(")) continue;
      const double result = std::stod(heading.substr(2));
      wins += result > 0 ? std::stod(chance) : 0;
      fourth_moment += std::pow(result - row.number("ev"), 4) * std::stod(chance);
    }
    const RoundRates rates = first_rounds(row.rules(), strategy_of(row)).rates;
    const double variance = row.number("variance");
    EXPECT_TRUE(within_sampling_error(rates.sd * rates.sd, variance,
                                      std::sqrt((fourth_moment - variance * variance) / rounds)));
    for (const auto& [ours, theirs] :
         {std::pair(rates.wins, wins), {rates.pushes, row.number("p(0)")}}) {
      EXPECT_TRUE(within_sampling_error(ours, theirs, std::sqrt(theirs * (1 - theirs) / rounds)));
    }
  }
}

TEST(ReferenceValues, CutCardEffect) {
  constexpr double kTheirError = 7e-6;
  for (const Record& row : read_table("cut_card_effect.csv")) {
    Rules rules = kCasinoRules;
    rules.decks = row.integer("decks");
    rules.soft17 = Soft17::hit;
    rules.penetration = {row.integer("cut_card"), rules.shoe_cards()};
    const Chart chart = test::published_chart(rules.decks == 2 ? "2deck_h17" : "4to8deck_h17");
    const double sessions =
        4 * rounds_to_play() / static_cast<double>(most_rounds(rules, 12)) * 1.3;
    const Estimate ours = simulate({.rules = rules}, chart, sessions).estimate;
    EXPECT_TRUE(within_sampling_error(ours.ev_per_round, -row.number("house_edge"),
                                      std::hypot(ours.ev_per_round_se, kTheirError)))
        << testing::PrintToString(row.fields);
  }
}

TEST(ReferenceValues, SolverAndSimulatorAgreeOnRandomGames) {
  for (int seed = 0; seed < (test::long_checks() ? 200 : 40); ++seed) {
    test::RandomGames random(seed);
    Rules rules = random.casino_rules();
    rules.shuffle = Shuffle::every_round;
    const Chart chart = random.chart();
    EXPECT_TRUE(has_ev(first_rounds(rules, chart, rounds_to_play() / 10).estimate,
                       Solver(rules).strategy_ev(chart)))
        << "seed " << seed;
  }
}

}  // namespace
}  // namespace pitboss
