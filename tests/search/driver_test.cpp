// The driver with many jobs, on threads and on a GPU.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>

#include "core/game/thresholds.hpp"
#include "core/kernel/cuda/cuda.hpp"
#include "search/driver.hpp"
#include "search/engine.hpp"
#include "search/workers.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/mixed_jobs.hpp"

namespace pitboss {
namespace {

using test::MixedJobs;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Driver, EachOfManyJobsGetsItsOwnTallies) {
  for (const int threads : {1, 2, 7}) {
    MixedJobs search({37, 1500});
    const Effort effort = run(search, {fastest_cpu_backend(), threads});
    EXPECT_TRUE(search.told == search.expected()) << threads << " threads";
    EXPECT_EQ(effort.rounds, rounds_in(search.told));
  }
}

// A GPU that is really the processor, and then does some mischief.
Engine mock_gpu(const std::function<void(std::span<const Job>, std::span<Tally>)>& mischief) {
  return {Backend::cuda, [mischief](Backend /*backend*/, std::span<const Job> jobs,
                                    SessionRange sessions, std::span<Tally> tallies) {
            evaluate_in_parallel(fastest_cpu_backend(), jobs, sessions, tallies);
            mischief(jobs, tallies);
          }};
}

TEST(Engine, ChecksEachKindOfJobOnceOnAGpu) {
  const MixedJobs search({0, 64});
  std::vector<Tally> tallies(search.request.candidates());
  int samples = 0;
  Engine sound = mock_gpu([&](auto jobs, auto /*tallies*/) { samples += jobs.size() == 1; });
  sound.play(search.request.jobs, {0, 30}, tallies);
  const int first_samples = samples;
  sound.play(search.request.jobs, {30, 64}, tallies);
  EXPECT_TRUE(tallies == search.expected());
  EXPECT_EQ(first_samples, 9);  // of 18 jobs with candidates
  EXPECT_EQ(samples, first_samples);
}

TEST(Engine, ChecksTheStepThatALateCandidateNeeds) {
  std::vector<Chart> charts(3 * std::size_t{kCandidatesPerDeal}, stand_on(17, 17).chart());
  std::vector<Tally> tallies(charts.size());
  const Job job{.rules = kCasinoRules, .games = 1, .candidates = charts};
  const Chart doubles = test::split_and_double_everything();
  Engine miscounts_doubles = mock_gpu([&](auto jobs, auto played) {
    played[0].batches.sums[2][0] += std::ranges::count(jobs[0].candidates, doubles);
  });
  miscounts_doubles.play({&job, 1}, {0, 64}, tallies);
  charts.back() = doubles;
  EXPECT_THROW(miscounts_doubles.play({&job, 1}, {0, 64}, tallies), std::runtime_error);
}

TEST(Engine, StopsForAGpuThatMiscountsOrFails) {
  const MixedJobs search({0, 64});
  std::vector<Tally> tallies(search.request.candidates());
  const auto play_on = [&](Engine engine) { engine.play(search.request.jobs, {0, 64}, tallies); };
  const Engine miscounts = mock_gpu([](auto jobs, auto played) {
    if (jobs[0].counter && jobs[0].opening) ++played[0].batches.sums[2][0];
  });
  EXPECT_THAT([&] { play_on(miscounts); },
              ThrowsMessage<std::runtime_error>(HasSubstr("differ from the processor's")));
  const Engine fails = mock_gpu([](auto, auto) { throw GpuError("fell off the bus"); });
  EXPECT_THROW(play_on(fails), GpuError);
}

}  // namespace
}  // namespace pitboss
