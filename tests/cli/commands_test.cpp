#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <filesystem>

#include "core/kernel/backend.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/program.hpp"
#include "tests/support/reference.hpp"

namespace pitboss {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Commands : public test::ProgramTest {};

void expect_mean(const json& entry, const char* field, double expected) {
  EXPECT_NEAR(entry.at(field), expected, 4 * entry.at(std::string(field) + "_se").get<double>());
}

TEST_F(Commands, SweepFindsTheTextbookStrategy) {
  EXPECT_THAT(text("sweep textbook --run.sessions 100k --top 3 --json r.json --chart-out best.csv"),
              AllOf(HasSubstr("2 decks"), HasSubstr("90 candidates"), HasSubstr("87 more"),
                    HasSubstr("Best: stand on hard 15 and soft 18"), HasSubstr("a second")));
  const auto result = nlohmann::json::parse(read("r.json"));
  EXPECT_EQ(result["format"], 1);
  EXPECT_EQ(result["command"], "sweep");
  EXPECT_EQ(result["config"]["search"]["hard"], "12..21");
  ASSERT_EQ(result["results"].size(), 90U);
  const auto& best = result["results"][0];
  EXPECT_EQ(best["strategy"].dump(), R"({"hard":15,"soft":18})");
  EXPECT_EQ(best["pareto"], true);
  expect_mean(best, "mean", -18.73347);
  std::uint64_t rounds = 0;
  for (const auto& entry : result["results"]) rounds += entry["rounds"].get<std::uint64_t>();
  EXPECT_EQ(result["run"]["rounds"], rounds);
  EXPECT_THAT(read("best.csv"), HasSubstr("H14,H,H,H,H,H,H,H,H,H,H\nH15,S,S,S,S,S,S,S,S,S,S\n"));
}

TEST_F(Commands, ResultsAreTheSameOnAnyThreadsAndBackend) {
  for (const std::string command :
       {"sweep textbook --run.sessions 333 --search.objective risk-adjusted",
        "simulate european --run.sessions 2001"}) {
    const auto expected = results(command + " --run.backend reference --run.threads 1");
    for (const int threads : {1, 2, 7}) {
      EXPECT_EQ(results(fmt::format("{} --run.threads {}", command, threads)), expected);
    }
    for (const Backend backend : available_backends()) {
      EXPECT_EQ(results(fmt::format("{} --run.backend {}", command, name(backend))), expected);
    }
    EXPECT_NE(results(command + " --run.seed 2"), expected);
  }
}

TEST_F(Commands, SweepRanksChartFilesOnTheSameShoes) {
  write("good.csv", test::published_chart_text("4to8deck_s17"));
  write("copy.csv", read("good.csv"));
  text("simulate casino --strategy.total 17 --run.sessions 1 --chart-out mimic.csv");
  const auto ranking =
      results("sweep casino --strategy.chart 'mimic.csv|good.csv|copy.csv' --run.sessions 2000");
  ASSERT_EQ(ranking.size(), 3U);
  EXPECT_EQ(ranking[0]["strategy"]["chart"], "good.csv");
  EXPECT_EQ(ranking[1]["mean"], ranking[0]["mean"]);
  EXPECT_EQ(ranking[1]["ties_best"], true);
  EXPECT_EQ(ranking[2]["ties_best"], false);
  EXPECT_EQ(ranking[2]["mean"],
            results("simulate casino --strategy.hard 17 --run.sessions 2000")[0]["mean"]);
}

TEST_F(Commands, HittingToEighteenIsWorseThanToSeventeen) {
  const auto ranking = results("sweep simple-strategies --run.sessions 2000");
  ASSERT_EQ(ranking.size(), 3U);
  EXPECT_EQ(ranking[0]["strategy"].dump(), R"({"hard":17,"soft":17})");
  EXPECT_EQ(ranking[1]["strategy"].dump(), R"({"hard":18,"soft":18})");
}

TEST_F(Commands, SimulateReportsRatesAndAHistogram) {
  const auto entry = results("simulate textbook --rules.shuffle every-round --run.sessions 1e5")[0];
  expect_mean(entry, "ev_per_round", -0.039786542079);
  EXPECT_NEAR(entry["first_round_ev"], -0.039786542079, 1e-9);
  const double naturals = 2.0 * 8 * 32 / (104 * 103);
  EXPECT_NEAR(entry["natural_rate"], naturals, 4 * std::sqrt(naturals / 1.2e6));
  int sessions = 0;
  for (const auto& bin : entry["histogram"]) sessions += bin["sessions"].get<int>();
  EXPECT_EQ(sessions, 100'000);
  EXPECT_EQ(results("simulate --strategy.total 12 --run.sessions 1000")[0]["bust_rate"], 0);
  EXPECT_THAT(text("simulate casino --run.sessions 100"),
              AllOf(HasSubstr("H11 Dh Dh"), HasSubstr("cut card"), HasSubstr("###"),
                    Not(HasSubstr("\033"))));
}

TEST_F(Commands, TheClassroomPresetHasItsExactValue) {
  EXPECT_NEAR(results("solve classroom")[0]["strategy_ev"], 0.003500187474, 1e-9);
}

TEST_F(Commands, SessionKIsTheKthSessionOfSimulate) {
  for (const std::string config :
       {"textbook", "casino --rules.blackjack-pays 6:5", "classroom", "hi-lo"}) {
    double score = 0;
    int rounds = 0;
    for (const int number : {1, 2, 3}) {
      const auto games = results(fmt::format("session {} --number {}", config, number));
      ASSERT_EQ(games.size(), 12U);
      for (const auto& game : games) {
        score += game["score"].get<double>();
        rounds += game["rounds"].get<int>();
      }
    }
    const auto simulated = results("simulate " + config + " --run.sessions 3")[0];
    EXPECT_NEAR(simulated["mean"], score / 3, 1e-9);
    EXPECT_EQ(simulated["rounds"], rounds);
  }
}

TEST_F(Commands, ATracedSessionReplays) {
  const auto trace = results("session casino --trace --session.games 1")[0]["trace"];
  std::string cards;
  std::string actions;
  for (const auto& round : trace) {
    cards += round["cards"].get<std::string>() + " ";
    actions += round["actions"].get<std::string>();
  }
  EXPECT_GT(trace.size(), 30U);
  EXPECT_EQ(results(fmt::format("replay casino --cards '{}'", cards)), trace);
  EXPECT_EQ(results(fmt::format("replay casino --cards '{}' --actions {}", cards, actions)), trace);
  EXPECT_THAT(text("session textbook --trace"),
              AllOf(HasSubstr("Game 12 Round"), HasSubstr("mostly luck")));
}

TEST_F(Commands, ACountersRoundsReplayWithTheirBets) {
  const auto trace =
      results("session hi-lo --trace --session.games 1 --rules.decks 1 --run.seed 25")[0]["trace"];
  std::string cards;
  for (const auto& round : trace) cards += round["cards"].get<std::string>() + " ";
  EXPECT_EQ(results(fmt::format("replay hi-lo --rules.decks 1 --cards '{}'", cards)), trace);

  // Seven low cards leave 45, for a true count of 7 * 52 / 45 = 8.1; and a count insures.
  const auto rounds =
      results("replay hi-lo --rules.decks 1 --count.ramp 8:5 --cards '5 5 6 6 4 4 2 T A T K'");
  EXPECT_EQ(rounds[1].dump(),
            R"({"actions":"I","bet":10.0,"cards":"10 A 10 10","count":8,"net":0.0})");
}

TEST_F(Commands, EveryScriptedRoundReplaysToItsValue) {
  for (const test::Record& row : test::read_table("rounds.csv")) {
    const auto rounds =
        results(fmt::format("replay casino --session.bet 1 {} --cards '{}' --actions '{}'",
                            row.text("flags"), row.text("cards"), row.text("actions")));
    ASSERT_EQ(rounds.size(), 1U) << row.text("case");
    EXPECT_EQ(rounds[0]["net"], row.number("net")) << row.text("case");
  }
  EXPECT_EQ(results("replay casino --cards 'T A 9 7' --actions is")[0]["net"], 1);
}

TEST_F(Commands, SolveGivesTheReferenceValues) {
  write("published.csv", test::published_chart_text("4to8deck_s17"));
  const auto values =
      results("solve casino --strategy.chart published.csv --chart-out best.csv")[0];
  EXPECT_NEAR(values["optimal_ev"], -0.003302680373, 1e-9);
  EXPECT_NEAR(values["strategy_ev"], -0.003332155595, 1e-9);
  EXPECT_EQ(results("solve casino --strategy.chart best.csv")[0]["strategy_ev"],
            values["chart_ev"]);
  EXPECT_NEAR(results("solve textbook")[0]["optimal_ev"], -0.039554731295, 1e-9);

  const auto hand = results("solve casino --rules.decks 1 --hand '10 6' --upcard K")[0]["actions"];
  EXPECT_NEAR(hand["stand"], -0.542951853825, 1e-9);
  EXPECT_NEAR(hand["hit"], -0.506929242579, 1e-9);
  EXPECT_NEAR(hand["surrender"], -0.5, 1e-9);
  EXPECT_FALSE(hand.contains("split"));
}

TEST_F(Commands, SolveIsTheSameOnAnyThreads) {
  EXPECT_EQ(results("solve european --margins --run.threads 7"),
            results("solve european --margins --run.threads 1"));
}

TEST_F(Commands, SolveRemovesCardsAndShowsItsExtras) {
  const std::string table = "solve single-deck --rules.soft17 stand --rules.max-hands 2";
  EXPECT_NEAR(results(table + " --remove 5")[0]["optimal_ev"], 0.007654932641, 1e-9);
  const auto extras = results(table + " --effects --dealer --margins")[0];
  EXPECT_NEAR(extras["effects_of_removal"][9], -0.005851692941, 1e-9);
  EXPECT_NEAR(extras["dealer"][0]["bust"], 0.352972543158, 1e-9);
  EXPECT_GT(extras["margins"]["H20"][0], 1);
}

TEST_F(Commands, ADryRunWritesNothing) {
  EXPECT_THAT(text("sweep textbook --dry-run --json r.json"),
              AllOf(HasSubstr("90 candidates"), HasSubstr("about 41."), HasSubstr("would take")));
  EXPECT_EQ(shell("ls -A").out, "");
}

TEST_F(Commands, ProgressAndColourAreForTerminalsOnly) {
  const std::string run =
      "pitboss simulate casino --run.backend reference --run.threads 1 --run.sessions 20k";
  const auto in_terminal = [&](const std::string& command) {
    return shell(fmt::format("env -u NO_COLOR script -qec '{}' /dev/null", command)).out;
  };
  EXPECT_THAT(in_terminal(run), AllOf(HasSubstr(" left, "), HasSubstr("\033[30m")));
  EXPECT_THAT(in_terminal("NO_COLOR=1 " + run + " --quiet"),
              AllOf(HasSubstr("H16"), Not(HasSubstr("\033"))));
  EXPECT_EQ(shell(run).err, "");
}

TEST_F(Commands, BenchTimesEachWorkload) {
  const auto timings = results("bench --run.backend portable --run.threads 1");
  ASSERT_EQ(timings.size(), 4U);
  EXPECT_GT(timings[0]["rounds_per_second"], 0);
  EXPECT_EQ(timings[0]["signature"], "b37b9659");
}

// Prints the lines of a page's blocks of one kind.
std::string blocks_of(const std::string& kind, const std::filesystem::path& page) {
  return fmt::format("sed -n '/^```{}$/,/^```$/{{/^```/!p}}' '{}'", kind, page.string());
}

TEST_F(Commands, TheManualsExamplesRun) {
  for (const auto& file : std::filesystem::directory_iterator(test::data_path("../../docs"))) {
    if (file.path().extension() != ".md") continue;
    const std::string page = file.path().stem().string();
    const test::Outcome outcome =
        shell(fmt::format("mkdir {0} && cd {0} && {1} >examples && sh -e examples", page,
                          blocks_of("sh", file.path())));
    EXPECT_EQ(outcome.status, 0) << page << ": " << outcome.err;
  }
  EXPECT_GE(std::stoi(shell("cat */examples | grep -c pitboss").out), 30);
}

// Those of --help, and those that the manual does not mark as quick.
TEST_F(Commands, TheSlowExamplesPassADryRun) {
  if (!test::long_checks()) GTEST_SKIP() << "a long check";
  write("mine.csv", test::published_chart_text("4to8deck_s17"));
  write("zen.csv", "hand,upcard,action,index\nany,A,insure,5\n");
  text("simulate hi-lo --run.sessions 100 --json hi-lo.json");
  text("sweep textbook --run.sessions 100 --json sweep.json");
  const test::Outcome outcome = shell(fmt::format(
      "(for name in sweep simulate session replay solve indices ramp report play bench; do "
      "pitboss $name --help | grep '^  pitboss'; done; {}) | sed 's/$/ --dry-run/' >examples && sh "
      "-ex examples",
      blocks_of("text", test::data_path("../../docs/counting.md"))));
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(read("examples"),
              AllOf(HasSubstr("--count.indices zen.csv"), HasSubstr("pitboss bench")));
}

TEST_F(Commands, AskingForAMissingGpuIsRefused) {
  const test::Outcome outcome = shell("CUDA_VISIBLE_DEVICES= pitboss simulate --run.backend cuda");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("run.backend"), HasSubstr("use auto")));
}

TEST_F(Commands, HelpAndVersion) {
  EXPECT_THAT(text("--help"), AllOf(HasSubstr("rules.blackjack-pays"), HasSubstr("six-to-five")));
  EXPECT_THAT(text("replay --help"), HasSubstr("--actions LETTERS"));
  EXPECT_THAT(text("--version"),
              AllOf(HasSubstr("backends: reference portable"),
                    HasSubstr(fmt::format("chosen here: {}", name(fastest_cpu_backend())))));
  EXPECT_THAT(text("report --help"),
              AllOf(HasSubstr("RESULT.json"), HasSubstr("Examples: pitboss report"),
                    Not(HasSubstr("rules.decks"))));
}

TEST_F(Commands, TheManualPageHasEveryKey) {
  const std::string page = text("manual");
  EXPECT_THAT(page, AllOf(HasSubstr(".SS replay"), HasSubstr("six\\-to\\-five")));
  const auto config = json("replay --cards 'A 7 K 4'")["config"];
  for (const auto& section : config.items()) {
    for (const auto& key : section.value().items()) {
      EXPECT_THAT(page, HasSubstr(section.key() + "." + key.key().substr(0, key.key().find('-'))));
    }
  }
}

TEST_F(Commands, BashCompletesCommandsKeysAndValues) {
  write("my chart.csv", "");
  const auto offered = [&](const std::string& words) {
    write("try", fmt::format(R"(source <(pitboss completion)
        COMP_WORDS=(pitboss {}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
        _pitboss; IFS=,; printf %s "${{COMPREPLY[*]}}")",
                             words));
    return shell("bash try").out;
  };
  EXPECT_EQ(offered("rep"), "replay,report");
  EXPECT_EQ(offered("sweep text"), "textbook");
  EXPECT_EQ(offered("sweep --rules.de"), "--rules.decks");
  EXPECT_EQ(offered("report --rules.de"), "");
  EXPECT_EQ(offered("session --tr"), "--trace");
  EXPECT_EQ(offered("solve --rules.surrender ''"), "none,late,early");
  EXPECT_EQ(offered("solve --rules.surrender = l"), "late");
  EXPECT_EQ(offered("solve --strategy.chart my"), "my chart.csv");
  EXPECT_EQ(offered("play --hints m"), "mistakes");
}

}  // namespace
}  // namespace pitboss
