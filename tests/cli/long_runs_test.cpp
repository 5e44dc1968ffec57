// Checkpoints, signals and ranks, with the real program and the real mpirun.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>
#include <sstream>

#include "search/checkpoint.hpp"
#include "search/cluster/cores.hpp"
#include "search/measurement.hpp"
#include "search/stopwatch.hpp"
#include "tests/support/program.hpp"
#include "tests/support/random_games.hpp"
#include "tests/support/reference.hpp"

namespace pitboss {
namespace {

namespace fs = std::filesystem;
using test::Outcome;
using testing::HasSubstr;
using testing::Not;

struct Method {
  const char* name;
  const char* command;      // takes a tenth of a second or so
  bool long_check = false;  // but for its old checkpoint
};

std::ostream& operator<<(std::ostream& out, const Method& method) { return out << method.name; }

constexpr std::array kMethods = {
    Method{"grid", "sweep textbook --search.hard 14..16 --search.soft 17..19 --run.sessions 60k"},
    Method{"simulate", "simulate casino --run.sessions 60k"},
    Method{"race", "sweep textbook --search.method race --run.sessions 15k"},
    Method{"evolve", "sweep evolve-thresholds --search.generations 4 --run.sessions 20k"},
    Method{"counting", "simulate hi-lo --run.sessions 20k", true},
    Method{"indices",
           "indices hi-lo --run.sessions 60 --session.games 2 --rules.max-hands 1 "
           "--rules.double none --rules.surrender none",
           true},
};

constexpr const char* kSmallGrid = "sweep textbook --run.sessions 300 --run.checkpoint run.ckpt";
constexpr const char* kEndless = "sweep textbook --run.sessions 1e12 --json out.json";

class LongRuns : public test::ProgramTest {
 protected:
  // Starts a command in the background, and runs `then` once it catches SIGUSR1, with $pid set. The
  // status is the command's.
  Outcome once_it_runs(const std::string& command, const std::string& then) const {
    return shell(fmt::format(
        "{} & pid=$!; while [ -e /proc/$pid/exe ] && "
        "! grep -q '^SigCgt.*[2367abef]..$' /proc/$pid/status; do sleep 0.01; done; {}; wait $pid",
        command, then));
  }

  nlohmann::json saved(const std::string& file = "out.json") const {
    return nlohmann::json::parse(read(file));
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

TEST_F(LongRuns, TheTightestCgroupQuotaHolds) {
  std::string root = shell("pwd").out;
  root.pop_back();
  write("proc/self/cgroup", "0::/jobs/mine\n");
  write("sys/fs/cgroup/jobs/mine/cpu.max", "max 100000\n");
  EXPECT_EQ(cgroup_quota(root), std::nullopt);
  write("sys/fs/cgroup/jobs/cpu.max", "250000 100000\n");
  write("sys/fs/cgroup/cpu.max", "800000 100000\n");
  EXPECT_EQ(cgroup_quota(root), 3);

  write("proc/self/cgroup", "3:cpuset:/\n2:cpu,cpuacct:/docker/unseen\n");
  write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "50000\n");
  EXPECT_EQ(cgroup_quota(root), std::nullopt);
  write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "100000\n");
  EXPECT_EQ(cgroup_quota(root), 2);
}

TEST_F(LongRuns, ThreadsStayWithinASlurmAllocation) {
  for (const std::string threads : {"all", "8"}) {
    const Outcome outcome = shell(
        "SLURM_CPUS_ON_NODE=1 SLURM_PROCID=0 SLURM_NTASKS=4 pitboss simulate textbook "
        "--run.sessions 99 --json out.json --run.threads " +
        threads);
    EXPECT_EQ(saved()["run"]["threads"], 1);
    EXPECT_EQ(outcome.err.find("run.threads is 8") != std::string::npos, threads == "8");
  }
}

TEST_F(LongRuns, ARankPinnedBySrunToOneCoreOfManyIsRefused) {
  if (cgroup_quota()) GTEST_SKIP() << "the quota leaves no cores to waste";
  const std::string run = fmt::format(
      "SLURM_STEP_NUM_TASKS=1 SLURM_CPUS_ON_NODE=16 taskset -c {} pitboss simulate textbook "
      "--run.sessions 99",
      cores_of().front());
  const Outcome outcome = shell(run);
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("1 of its 16 cores; give srun --cpus-per-task"));
  EXPECT_EQ(shell(run + " --run.threads 1").status, 0);
}

TEST_F(LongRuns, RanksThatCannotReachEachOtherAreRefused) {
  shell("cp \"$(command -v pitboss)\" without-mpi");
  for (const std::string launcher :
       {"PMI_SIZE=4 PMI_RANK=", "SLURM_STEP_NUM_TASKS=4 SLURM_PROCID="}) {
    for (const std::string program : {"pitboss", "./without-mpi"}) {
      const auto run = [&](const char* rank) {
        return shell(fmt::format("{}{} {} {}", launcher, rank, program, kSmallGrid));
      };
      const Outcome leader = run("0");
      EXPECT_EQ(leader.status, 2);
      EXPECT_THAT(leader.err, HasSubstr("started as 4 ranks"));
      const Outcome other = run("3");
      EXPECT_EQ(other.out + other.err, "");
      EXPECT_THAT(shell("ls -A").out, Not(HasSubstr("ckpt")));
    }
  }
  EXPECT_THAT(shell("OMPI_COMM_WORLD_SIZE=2 ./without-mpi session").err, HasSubstr("has no MPI"));
  EXPECT_EQ(shell("PITBOSS_ALONE=1 PMI_SIZE=2 ./without-mpi session textbook").status, 0);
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

class Ranks : public LongRuns {
 protected:
  void SetUp() override {
    LongRuns::SetUp();
    if (shell("[ -e \"$(command -v pitboss)-mpi.so\" ] && mpirun --version | grep 'Open MPI'")
            .status != 0) {
      GTEST_SKIP() << "needs Open MPI, and a build that has it";
    }
  }

  // On this host, through shared memory and loopback. A hang ends in status 124. MPI itself leaks.
  static std::string mpirun(const std::string& arguments) {
    return "ASAN_OPTIONS=detect_leaks=0 timeout 300 mpirun --allow-run-as-root --oversubscribe "
           "--mca plm isolated --mca oob_tcp_if_include lo --mca pml ob1 --mca btl self,vader "
           "--mca btl_vader_single_copy_mechanism none --mca orte_tmpdir_base \"$PWD/..\" "
           "--mca odls_base_sigkill_timeout 0 " +
           arguments;
  }
};

class EachMethodOnRanks : public Ranks, public testing::WithParamInterface<Method> {};

TEST_P(EachMethodOnRanks, GivesTheSameResultsOnOneTwoAndThree) {
  if (GetParam().long_check && !test::long_checks()) GTEST_SKIP() << "a long check";
  const nlohmann::json alone = json(GetParam().command);
  for (const int ranks : {1, 2, 3}) {
    const Outcome outcome =
        shell(mpirun(fmt::format("-n {} pitboss {} --json -", ranks, GetParam().command)));
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const nlohmann::json shared = nlohmann::json::parse(outcome.out);
    EXPECT_EQ(shared["results"], alone["results"]) << ranks << " ranks";
    EXPECT_EQ(shared["run"]["rounds"], alone["run"]["rounds"]);
    EXPECT_EQ(shared["run"]["ranks"], ranks);
  }
}

INSTANTIATE_TEST_SUITE_P(Ranks, EachMethodOnRanks, testing::ValuesIn(kMethods),
                         testing::PrintToStringParamName());

TEST_F(Ranks, OnlyTheFirstReadsAndWrites) {
  write("first/my.ini", "[run]\nsessions = 9000\ncheckpoint = run.ckpt\n");
  shell("mkdir second");
  const char* run = "pitboss sweep my.ini --json out.json";
  const Outcome outcome =
      shell(mpirun(fmt::format("-n 1 -wdir first {0} : -n 1 -wdir second {0}", run)));
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(shell("ls -A second").out, "");
  EXPECT_EQ(results("sweep first/my.ini"), saved("first/out.json")["results"]);
}

TEST_F(Ranks, OneThatMpirunPinsStillUsesEveryCore) {
  const std::string run = "pitboss simulate textbook --run.sessions 99 --json out.json";
  shell(run);
  const nlohmann::json threads = saved()["run"]["threads"];
  EXPECT_EQ(shell(mpirun("-n 1 --bind-to core " + run)).status, 0);
  EXPECT_EQ(saved()["run"]["threads"], threads);
}

TEST_F(Ranks, AnErrorEndsThemAllWithOneMessage) {
  const Outcome outcome = shell(mpirun("-n 3 pitboss sweep textbook --rules.decks 9"));
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("pitboss: --rules.decks 9"));
  EXPECT_EQ(outcome.err.find("pitboss: "), outcome.err.rfind("pitboss: "));
}

TEST_F(Ranks, ASignalToTheLastStopsThemAllAndOneProcessResumes) {
  // Each rank leaves its process id in a file.
  write("rank", fmt::format("echo $$ >pid$OMPI_COMM_WORLD_RANK; exec pitboss {} "
                            "--run.checkpoint run.ckpt",
                            kEndless));
  const Outcome outcome = shell(mpirun("-n 3 sh rank") +
                                " & until [ -e run.ckpt ] || ! kill -0 $!; do sleep 0.01; done; "
                                "kill -USR1 $(cat pid2); wait $!");
  EXPECT_EQ(outcome.status, 128 + SIGUSR1) << outcome.err;
  const std::string longer = fmt::format("sweep textbook --run.sessions {}",
                                         saved()["results"][0]["sessions"].get<int>() + 100);
  EXPECT_EQ(results(longer + " --run.checkpoint run.ckpt"), results(longer));
}

}  // namespace
}  // namespace pitboss
