// Launchers and ranks, with the real program and the real mpirun.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>

#include "search/cluster/cores.hpp"
#include "tests/support/long_runs.hpp"
#include "tests/support/reference.hpp"

namespace pitboss {
namespace {

using test::kEndless;
using test::kMethods;
using test::kSmallGrid;
using test::Method;
using test::Outcome;
using testing::HasSubstr;
using testing::Not;

class Launchers : public test::LongRunTest {};

TEST_F(Launchers, TheTightestCgroupQuotaHolds) {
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

TEST_F(Launchers, ThreadsStayWithinASlurmAllocation) {
  for (const std::string threads : {"all", "8"}) {
    const Outcome outcome = shell(
        "SLURM_CPUS_ON_NODE=1 SLURM_PROCID=0 SLURM_NTASKS=4 pitboss simulate textbook "
        "--run.sessions 99 --json out.json --run.threads " +
        threads);
    EXPECT_EQ(saved()["run"]["threads"], 1);
    EXPECT_EQ(outcome.err.find("run.threads is 8") != std::string::npos, threads == "8");
  }
}

TEST_F(Launchers, ARankPinnedBySrunToOneCoreOfManyIsRefused) {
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

TEST_F(Launchers, RanksThatCannotReachEachOtherAreRefused) {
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

class Ranks : public test::LongRunTest {
 protected:
  void SetUp() override {
    LongRunTest::SetUp();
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
