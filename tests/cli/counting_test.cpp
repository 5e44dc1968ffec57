#include <gmock/gmock.h>

#include <cmath>

#include "tests/support/program.hpp"
#include "tests/support/reference.hpp"

namespace pitboss {
namespace {

using testing::HasSubstr;

class Counting : public test::ProgramTest {};

double real(const nlohmann::json& entry, const std::string& field) {
  return entry.at(field).get<double>();
}

TEST_F(Counting, TheFiguresFollowFromTheTableAndTheSessions) {
  const auto entry = results("simulate hi-lo --run.sessions 40k --count.sit-out-below -1").at(0);
  double ev = 0;
  double squares = 0;
  for (const auto& row : entry.at("by_count")) {
    const double bet = real(row, "bet");
    EXPECT_EQ(bet == 0, row.at("count") < -1);
    ev += real(row, "frequency") * bet * real(row, "ev");
    squares +=
        real(row, "frequency") * bet * bet * (real(row, "variance") + std::pow(real(row, "ev"), 2));
  }
  const double variance = squares - ev * ev;
  EXPECT_NEAR(real(entry, "ev_per_round"), ev, 1e-12);
  EXPECT_NEAR(real(entry, "sd_per_round"), std::sqrt(variance), 1e-9);
  EXPECT_NEAR(real(entry, "win_per_100"), 200 * ev, 1e-9);
  EXPECT_NEAR(real(entry, "score"), 1e6 * ev * ev / variance, 1e-6);
  EXPECT_NEAR(real(entry, "n0") * real(entry, "score"), 1e6, 1e-3);
  EXPECT_NEAR(real(entry, "risk_of_ruin"), std::exp(-2000 * ev / variance), 1e-9);
  EXPECT_LT(entry.at("score_interval").at(0), entry.at("score"));
  EXPECT_GT(entry.at("score_interval").at(1), entry.at("score"));
}

TEST_F(Counting, ALosingGameHasNoScore) {
  const std::string run = "simulate hi-lo --run.sessions 2k --rules.blackjack-pays 1:1";
  const auto entry = results(run).at(0);
  EXPECT_LT(real(entry, "di"), 0);
  EXPECT_TRUE(entry.at("score").is_null() && entry.at("n0").is_null());
  EXPECT_EQ(real(entry, "risk_of_ruin"), 1);
  EXPECT_THAT(text(run + " --json r.json"), HasSubstr("has no SCORE"));
  EXPECT_THAT(text("ramp r.json --spread 2"), HasSubstr("No ramp within this spread wins"));
}

TEST_F(Counting, AFlatBetWithNoIndicesChangesNoScore) {
  const auto plain = results("simulate casino --run.sessions 500").at(0);
  for (const std::string run : {"casino --count.system ko", "hi-lo --count.system none"}) {
    const auto entry = results("simulate " + run + " --run.sessions 500").at(0);
    EXPECT_EQ(entry.at("mean"), plain.at("mean"));
    EXPECT_EQ(entry.at("variance"), plain.at("variance"));
  }
}

TEST_F(Counting, RampPredictsAFreshSimulation) {
  text("simulate hi-lo --run.sessions 60k --json saved.json");
  const auto ramps = results("ramp saved.json --spread 12 --bankroll 20000 --kelly 0.5 --chip 5");
  EXPECT_NEAR(real(ramps.at(0), "risk_of_ruin"), std::exp(-4), 1e-9);
  EXPECT_EQ(std::fmod(real(ramps.at(1), "bet"), 5), 0);
  for (const auto& predicted : {ramps.at(0), ramps.at(1)}) {
    const auto fresh = results("simulate hi-lo --run.sessions 60k --run.seed 2 --session.bet " +
                               predicted.at("bet").dump() + " --count.ramp " +
                               predicted.at("strategy").at("ramp").dump())
                           .at(0);
    for (const std::string field : {"win_per_100", "sd_per_100"}) {
      EXPECT_NEAR(real(fresh, field), real(predicted, field),
                  4 * std::hypot(real(fresh, field + "_se"), real(predicted, field + "_se")));
    }
  }
}

TEST_F(Counting, SimulateReadsWhatIndicesWrites) {
  const std::string zen =
      " hi-lo --count.system zen --rules.decks 2 --session.games 1 --run.sessions 2k";
  const auto found = results("indices" + zen + " --indices-out zen.csv");
  ASSERT_GT(found.size(), 1U);
  EXPECT_GE(found.at(0).at("worth"), found.at(1).at("worth"));
  const test::Outcome outcome = pitboss("simulate" + zen + " --count.indices zen.csv");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
  expect_refused("simulate" + zen + " --count.indices zen.csv --count.rounding round",
                 {"zen.csv: line 2", "rounding = floor"});
  expect_refused("simulate hi-lo --count.indices zen.csv", {"zen.csv: line 1", "zen"});
}

TEST_F(Counting, ADryRunOfIndicesAllowsForTheRules) {
  const std::string run =
      "indices hi-lo --rules.max-hands 1 --rules.double none --rules.surrender none "
      "--session.games 4 --run.sessions 2k";
  const std::string plan = text(run + " --dry-run");
  ASSERT_THAT(plan, HasSubstr(" million rounds"));
  const double expected = 1e6 * std::stod(plan.substr(plan.find("is about ") + 9));
  EXPECT_NEAR(expected / real(json(run).at("run"), "rounds"), 1, 0.4);
}

TEST_F(Counting, AFewSessionsGiveWideIntervals) {
  const std::string shown = text("simulate hi-lo --run.sessions 3 --json r.json");
  const double error = real(nlohmann::json::parse(read("r.json")).at("results").at(0), "di_se");
  const std::string after_sign = shown.substr(shown.find("± ", shown.find(" DI ")));
  constexpr double kStudentsTForThree = 4.303;
  EXPECT_NEAR(std::stod(after_sign.substr(after_sign.find(' '))) / error, kStudentsTForThree, 0.01);

  const double win_error = real(results("ramp r.json").at(0), "win_per_100_se");
  const std::string bets = text("ramp r.json");
  const std::string after_win = bets.substr(bets.find("± "));
  EXPECT_NEAR(std::stod(after_win.substr(after_win.find_first_of("0123456789"))) / win_error,
              kStudentsTForThree, 0.01);
}

TEST_F(Counting, ASweepGivesEachCountWhatSimulateDoes) {
  const std::string game = " hi-lo --count.indices none --run.sessions 1k";
  const auto ranking = results("sweep" + game +
                               " --count.system 'none|zen|ko' --count.ramp '1:2|0:3,4:9'"
                               " --rules.penetration '0.5|0.8' --search.objective di");
  ASSERT_EQ(ranking.size(), 10U);
  for (const auto& entry : ranking) {
    const auto& strategy = entry.at("strategy");
    const auto alone =
        results("simulate" + game + " --count.system " + strategy.at("system").dump() +
                " --count.ramp " + strategy.at("ramp").dump() + " --rules.penetration " +
                entry.at("table").at("rules.penetration").dump())
            .at(0);
    EXPECT_EQ(entry.at("mean"), alone.at("mean"));
    if (strategy.at("system") != "none") {
      EXPECT_EQ(entry.at("objective"), alone.at("di"));
    }
  }
  EXPECT_GE(real(ranking.at(0), "di"), real(ranking.at(4), "di"));
}

TEST_F(Counting, EvolvedTagsScoreAsWellAsHiLo) {
  // One deck gives larger edges, and so needs fewer rounds.
  const std::string table = test::long_checks() ? "" : " --rules.decks 1 --run.sessions 20k";
  const std::string effort =
      test::long_checks() ? "" : " --search.generations 5 --search.population 8";
  const auto best = results("sweep evolve-tags" + table + effort).at(0);
  const auto hi_lo =
      results("simulate evolve-tags --count.system hi-lo --count.ramp best" + table).at(0);
  EXPECT_GT(real(best, "score"), real(hi_lo, "score") - 2 * real(hi_lo, "score_se"));
}

TEST_F(Counting, TheBuiltInIndicesKeepToTheirSystemAndRules) {
  const auto other = json("sweep hi-lo --count.system 'hi-lo|ko' --run.sessions 1");
  EXPECT_EQ(other.at("config").at("count").at("indices"), "none");
  EXPECT_EQ(results("replay hi-lo --rules.surrender early --cards 'T A 5 7'").at(0).at("actions"),
            "R");
}

TEST_F(Counting, FittingTheBestRampIsPartOfTheRun) {
  const std::string run =
      "simulate hi-lo --count.ramp best --run.checkpoint c.ckpt --run.sessions ";
  const auto first = json(run + "10");
  EXPECT_GT(first.at("run").at("rounds"), 50'000'000);
  const auto extended = json(run + "20");
  EXPECT_LT(extended.at("run").at("rounds"), 10'000);
  EXPECT_EQ(extended.at("results"), results("simulate hi-lo --count.ramp best --run.sessions 20"));
}

TEST_F(Counting, AStoppedSearchLeavesTheIndexFileAlone) {
  write("mine.csv", "kept");
  const test::Outcome outcome = shell(
      "timeout --preserve-status -s INT 1 pitboss indices hi-lo --run.sessions 10k --indices-out "
      "mine.csv");
  EXPECT_EQ(outcome.status, 130);
  EXPECT_EQ(read("mine.csv"), "kept");
}

TEST_F(Counting, ARacesLeadIsOverItsClosestFinalist) {
  const auto race = json(
      "sweep hi-lo --count.system 'hi-lo|none' --count.ramp 'flat|2:2' --count.sit-out-below 0 "
      "--search.method race --run.sessions 1k");
  const auto& ranking = race.at("results");
  EXPECT_EQ(real(race.at("lead"), "by"),
            std::min(real(ranking.at(1), "margin"), real(ranking.at(2), "margin")));
}

TEST_F(Counting, NamesAnIndexThatCanNeverChangeAPlay) {
  EXPECT_THAT(pitboss("simulate hi-lo --run.sessions 1 --rules.surrender none").err,
              HasSubstr("can never change a play: H14 against 10: surrender"));
  EXPECT_EQ(pitboss("simulate hi-lo --run.sessions 1").err, "");
}

TEST_F(Counting, RefusesBadInputWithTheCause) {
  expect_refused("simulate textbook --count.system hi-lo", {"count.system", "cut-card"});
  expect_refused("simulate casino --count.system hi-lo --rules.upcard hidden", {"shown"});
  expect_refused("simulate hi-lo --rules.decks infinite", {"infinite deck"});
  expect_refused("simulate hi-lo --count.ramp 3:4,2:2", {"count.ramp", "out of order"});
  expect_refused("simulate hi-lo --count.ramp 2:1.5", {"whole number of units"});
  expect_refused("simulate hi-lo --count.ramp 40:2", {"-32 to 31"});
  expect_refused("simulate hi-lo --count.ramp -50:0", {"never bets"});
  expect_refused("simulate hi-lo --count.system 1,1,1", {"3 tags", "give ten"});
  expect_refused("simulate hi-lo --count.system 1,1,1,1,1,0,0,0.3,-1,-1", {"tag for 9"});
  expect_refused("simulate hi-lo --count.system hi-low", {"expected none, hi-lo"});
  expect_refused("simulate hi-lo --count.system 'ko|zen'", {"use sweep"});
  expect_refused("simulate hi-lo --count.start 3", {"balanced"});
  expect_refused("simulate casino --count.ramp 2:2", {"no effect", "count.system"});
  expect_refused("simulate casino --count.system ko --count.indices illustrious-18", {"for hi-lo"});
  expect_refused("simulate hi-lo --count.indices absent.csv", {"absent.csv"});
  expect_refused("indices casino", {"needs a count"});
  expect_refused("sweep casino --search.objective di", {"search.objective", "count.system"});
  expect_refused("sweep evolve-tags --search.method grid", {"search.method", "evolve"});
  expect_refused("sweep evolve-tags --count.ramp 2:2", {"count.ramp", "count.spread"});
  expect_refused("sweep textbook --search.space tags", {"search.space", "cut-card"});
  text("simulate casino --run.sessions 1 --json flat.json");
  expect_refused("ramp flat.json", {"flat.json", "no table by count"});
}

}  // namespace
}  // namespace pitboss
