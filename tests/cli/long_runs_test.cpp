// Checkpoints and signals, with the real program.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>
#include <sstream>

#include "search/checkpoint.hpp"
#include "search/measurement.hpp"
#include "search/stopwatch.hpp"
#include "tests/support/kept_results.hpp"
#include "tests/support/long_runs.hpp"
#include "tests/support/random_games.hpp"
#include "tests/support/reference.hpp"

namespace pitboss {
namespace {

namespace fs = std::filesystem;
using test::kEndless;
using test::kMethods;
using test::kSmallGrid;
using test::Method;
using test::Outcome;
using testing::HasSubstr;

class LongRuns : public test::LongRunTest {
 protected:
  // Starts a command in the background, and runs `then` once it catches SIGUSR1, with $pid set. The
  // status is the command's.
  Outcome once_it_runs(const std::string& command, const std::string& then) const {
    return shell(fmt::format(
        "{} & pid=$!; while [ -e /proc/$pid/exe ] && "
        "! grep -q '^SigCgt.*[2367abef]..$' /proc/$pid/status; do sleep 0.01; done; {}; wait $pid",
        command, then));
  }

  void expect_untouched(const std::string& arguments, const std::vector<std::string>& parts) const {
    const std::string before = read("run.ckpt");
    expect_refused(arguments, parts);
    EXPECT_TRUE(read("run.ckpt") == before) << arguments;
  }

  // Writes a simulate's checkpoint again, as a release with other keys would have.
  void rewrite_identity(const std::function<void(Identity&)>& change) const {
    std::istringstream in(read("run.ckpt"));
    CheckpointReader reader(in);
    Measurement search({}, {}, 1);
    reader.restore(search);
    Identity identity = reader.identity();
    change(identity);
    std::ostringstream out;
    write_checkpoint(out, identity, reader.bookmark(), search);
    write("run.ckpt", out.str());
  }
};

TEST_F(LongRuns, CtrlCGivesTheResultSoFar) {
  for (const std::string command : {"sweep textbook", "simulate casino"}) {
    const Outcome outcome = once_it_runs(
        fmt::format("pitboss {} --run.sessions 1e12 --json out.json", command), "kill -INT $pid");
    EXPECT_EQ(outcome.status, 128 + SIGINT);
    EXPECT_THAT(outcome.out, HasSubstr("PARTIAL RESULT"));
    EXPECT_THAT(outcome.err, HasSubstr("stopped by SIGINT"));
    const nlohmann::json partial = saved();
    EXPECT_EQ(partial.at("partial"), true);
    const nlohmann::json whole = json(
        fmt::format("{} --run.sessions {}", command, partial["results"][0]["sessions"].dump()));
    EXPECT_EQ(partial["results"], whole["results"]);
    EXPECT_FALSE(whole.contains("partial"));
  }
}

TEST_F(LongRuns, EachSignalSavesAllThatWasPlayed) {
  std::uint64_t rounds = 0;
  for (const int signal : {SIGINT, SIGTERM, SIGUSR1}) {
    const Outcome outcome =
        once_it_runs(fmt::format("pitboss {} --run.checkpoint run.ckpt", kEndless),
                     fmt::format("kill -{} $pid", signal));
    EXPECT_EQ(outcome.status, 128 + signal);
    EXPECT_THAT(outcome.err, HasSubstr("resumes from run.ckpt"));
    rounds += saved()["run"]["rounds"].get<std::uint64_t>();
  }
  const nlohmann::json last = saved();
  for (const auto& entry : last["results"]) rounds -= entry["rounds"].get<std::uint64_t>();
  EXPECT_EQ(rounds, 0U);
  EXPECT_EQ(shell("ls -A").out, "out.json\nrun.ckpt\n");
}

TEST_F(LongRuns, RaisingTheSessionsExtendsARun) {
  const std::uint64_t first = test::long_checks() ? 1'000'000 : 1001;
  for (const std::string command : {"sweep textbook", "simulate casino"}) {
    const auto run = [&](std::uint64_t sessions, const char* more) {
      return json(fmt::format("{} --run.sessions {} {}", command, sessions, more));
    };
    const nlohmann::json before = run(first, "--run.checkpoint run.ckpt --run.threads 1");
    const nlohmann::json after = run(2 * first, "--run.checkpoint run.ckpt");
    const nlohmann::json straight = run(2 * first, "");
    EXPECT_EQ(after["results"], straight["results"]);
    EXPECT_EQ(before["run"]["rounds"].get<double>() + after["run"]["rounds"].get<double>(),
              straight["run"]["rounds"]);

    const nlohmann::json again = run(2 * first, "--run.checkpoint run.ckpt --run.backend portable");
    EXPECT_EQ(again["results"], straight["results"]);
    EXPECT_EQ(again["run"]["rounds"], 0);
    expect_untouched(command + " --run.sessions 1000 --run.checkpoint run.ckpt",
                     {"has already played", "run.sessions"});
    shell("rm run.ckpt");
  }
}

TEST_F(LongRuns, SeveralTablesAreExtendedButARaceIsNot) {
  const std::string tables = "sweep textbook --search.hard 14..15 --rules.decks '1|2|6' ";
  text(tables + "--run.sessions 500 --run.checkpoint run.ckpt");
  const nlohmann::json extended = json(tables + "--run.sessions 900 --run.checkpoint run.ckpt");
  EXPECT_EQ(extended["results"], results(tables + "--run.sessions 900"));
  EXPECT_LT(extended["run"]["rounds"], json(tables + "--run.sessions 500")["run"]["rounds"]);
  expect_untouched(
      "sweep textbook --search.hard 14..15 --rules.decks '1|2|8' --run.checkpoint run.ckpt",
      {"rules.decks is 1|2|8, but was 1|2|6"});

  shell("rm run.ckpt");
  const std::string race = fmt::format("{} --search.method race", kSmallGrid);
  text(race);
  expect_untouched(race + " --run.sessions 600", {"run.sessions is 600, but was 300"});
}

TEST_F(LongRuns, AnotherRunsCheckpointIsRefusedByKey) {
  text(kSmallGrid);
  for (const auto& [change, message] : std::vector<std::pair<std::string, std::string>>{
           {"--run.seed 2", "run.seed is 2, but was 1"},
           {"--rules.soft17 hit", "rules.soft17 is hit, but was stand"},
           {"--session.games 3", "session.games is 3, but was 12"},
           {"--search.hard 12..20", "search.hard is 12..20, but was 12..21"},
           {"--search.objective variance --dry-run", "search.objective"}}) {
    expect_untouched(fmt::format("{} {}", kSmallGrid, change), {"run.ckpt", message});
  }
  expect_untouched("simulate textbook --run.checkpoint run.ckpt", {"simulate, but was sweep"});
}

TEST_F(LongRuns, AChartIsKnownByItsContents) {
  const auto simulate = [](const char* chart) {
    return fmt::format(
        "simulate casino --run.sessions 99 --run.checkpoint run.ckpt --strategy.chart {}", chart);
  };
  const fs::path charts = test::data_path("charts");
  shell(fmt::format("cp '{0}/2deck_s17.csv' a.csv; cp a.csv b.csv", charts.string()));
  text(simulate("a.csv"));
  EXPECT_EQ(json(simulate("./b.csv"))["run"]["rounds"], 0);
  shell(fmt::format("cp '{0}/1deck_h17.csv' a.csv", charts.string()));
  expect_untouched(simulate("a.csv"), {"strategy.chart has other contents"});
  expect_untouched(simulate("basic"), {"strategy.chart is basic, but was a file"});
}

TEST_F(LongRuns, AKeyThatOneReleaseLacksIsHarmlessAtItsDefault) {
  const std::string simulate = "simulate textbook --run.sessions 99 --run.checkpoint run.ckpt";
  text(simulate);
  rewrite_identity([](Identity& identity) {
    EXPECT_EQ(std::erase_if(identity, [](Fact& fact) { return fact.name == "rules.soft17"; }), 1U);
    identity.push_back({"rules.jokers", "0", true});
  });
  EXPECT_EQ(json(simulate + " --rules.soft17 stand")["run"]["rounds"], 0);
  expect_untouched(simulate + " --rules.soft17 hit", {"rules.soft17 is hit"});
  rewrite_identity([](Identity& identity) { identity.back() = {"rules.jokers", "2", false}; });
  expect_untouched(simulate, {"rules.jokers is not set, but was 2"});
}

TEST_F(LongRuns, ABadCheckpointIsRefusedWithItsCause) {
  text(kSmallGrid);
  const std::string good = read("run.ckpt");
  for (const auto& [contents, cause] : std::vector<std::pair<std::string, std::string>>{
           {good.substr(0, good.size() / 2), "cut short"},
           {std::string(good).replace(good.size() / 2, 4, "oops"), "altered"},
           {std::string(good).replace(good.find('1'), 1, "2"), "format 2, from a newer"},
           {"", "is empty"},
           {"[rules]\n", "not a pitboss checkpoint"}}) {
    write("run.ckpt", contents);
    expect_untouched(kSmallGrid, {"run.ckpt", cause});
  }
  for (const std::string path : {"/dev/null", "-", ".", "missing/run.ckpt"}) {
    expect_refused("sweep textbook --run.checkpoint " + path, {"run.checkpoint", "another path"});
  }
}

TEST_F(LongRuns, ACheckpointInUseIsRefused) {
  const std::string run = fmt::format("pitboss {} --run.checkpoint run.ckpt", kEndless);
  const Outcome outcome =
      once_it_runs(run + " >/dev/null",
                   "until [ -e run.ckpt ]; do sleep 0.01; done; " + run + "; echo $?; kill $pid");
  EXPECT_EQ(outcome.out, "2\n");
  EXPECT_THAT(outcome.err, HasSubstr("run.ckpt is in use by another run"));
  EXPECT_EQ(outcome.status, 128 + SIGTERM);
}

TEST_F(LongRuns, AFullDiskKeepsTheLastGoodCheckpointAndTheResult) {
  text(kSmallGrid);
  const std::string good = read("run.ckpt");
  const Outcome outcome =
      shell(fmt::format("ulimit -f 20; pitboss {} --run.sessions 600 --quiet", kSmallGrid));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("the last good checkpoint is kept"));
  EXPECT_THAT(outcome.out, HasSubstr("Best"));
  EXPECT_TRUE(read("run.ckpt") == good);
  EXPECT_EQ(shell("ls -A").out, "run.ckpt\n");
}

TEST_F(LongRuns, DryRunsAndShortCommandsLeaveACheckpointAlone) {
  const std::string session = "session textbook --run.checkpoint run.ckpt";
  text(session);
  text(fmt::format("{} --dry-run", kSmallGrid));
  EXPECT_EQ(shell("ls -A").out, "");
  text(kSmallGrid);
  const std::string before = read("run.ckpt");
  EXPECT_EQ(results(session), results("session textbook"));
  EXPECT_THAT(text(fmt::format("{} --dry-run", kSmallGrid)), HasSubstr("Nothing is left to play"));
  EXPECT_TRUE(read("run.ckpt") == before);
}

// These were stopped after their bets were chosen, which is too slow to do again here.
TEST_F(LongRuns, ResumesTheFittedCheckpointsOfRelease020) {
  for (const auto& [name, command] : std::vector<std::pair<std::string, std::string>>{
           {"fitted", "sweep hi-lo --count.ramp 'best|2:4' --run.sessions 20k"},
           {"tags",
            "sweep evolve-tags --rules.decks 1 --search.generations 2 --search.population 8 "
            "--run.sessions 20k"}}) {
    shell(fmt::format("cat '{}/{}.ckpt' >run.ckpt", test::data_path("checkpoints").string(), name));
    const nlohmann::json resumed = json(command + " --run.checkpoint run.ckpt");
    EXPECT_EQ(test::without_reals(resumed["results"]),
              test::without_reals(test::results_of_020(name)));
    EXPECT_GT(resumed["run"]["rounds"], 0) << name;
    EXPECT_LT(resumed["run"]["rounds"], 50'000'000) << name << " chose its bets again";
  }
}

class EachMethod : public LongRuns, public testing::WithParamInterface<Method> {};

TEST_P(EachMethod, KilledAtRandomMomentsItEndsTheSame) {
  if (GetParam().long_check && !test::long_checks()) GTEST_SKIP() << "a long check";
  const Stopwatch stopwatch;
  const nlohmann::json straight = json(GetParam().command);
  const int longest_life = static_cast<int>(1000 * stopwatch.seconds() / 2) + 30;
  test::RandomGames random(1);
  const int wanted = test::long_checks() ? 50 : 4;
  int kills = 0;
  for (bool finished = false; kills < wanted || !finished;) {
    const double seconds = kills < wanted ? random.between(1, longest_life) / 1000.0 : 600;
    const Outcome outcome = shell(fmt::format(
        "timeout --foreground --preserve-status -s KILL {} pitboss {} --run.checkpoint run.ckpt "
        "--run.checkpoint-every 0 "
        "--run.threads {} --json out.json",
        seconds, GetParam().command, random.between(1, 3)));
    finished = outcome.status == 0;
    if (finished) {
      EXPECT_EQ(saved()["results"], straight["results"]);
      EXPECT_EQ(saved().value("search", nlohmann::json()),
                straight.value("search", nlohmann::json()));
      shell("rm run.ckpt");
    } else {
      ASSERT_EQ(outcome.status, 128 + SIGKILL) << outcome.err;
      ++kills;
    }
  }
}

// Never write these files again: users' checkpoints are as they are.
TEST_P(EachMethod, ResumesACheckpointOfRelease020) {
  const fs::path golden = test::data_path("checkpoints") / fmt::format("{}.ckpt", GetParam().name);
  shell(fmt::format("cat '{}' >run.ckpt", golden.string()));
  const nlohmann::json resumed =
      json(fmt::format("{} --run.checkpoint run.ckpt", GetParam().command));
  const nlohmann::json straight = json(GetParam().command);
  EXPECT_EQ(resumed["results"], straight["results"]);
  EXPECT_GT(resumed["run"]["rounds"], 0);
  EXPECT_LT(resumed["run"]["rounds"], straight["run"]["rounds"]);
}

INSTANTIATE_TEST_SUITE_P(LongRuns, EachMethod, testing::ValuesIn(kMethods),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace pitboss
