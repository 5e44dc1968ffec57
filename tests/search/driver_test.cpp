// The driver with many jobs, on threads and on a GPU.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>

#include "core/kernel/cuda/cuda.hpp"
#include "search/driver.hpp"
#include "search/gpu.hpp"
#include "search/workers.hpp"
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
Gpu mock_gpu(const std::function<void(std::span<const Job>, std::span<Tally>)>& mischief) {
  return {[] { return true; },
          [mischief](std::span<const Job> jobs, SessionRange sessions, std::span<Tally> tallies) {
            evaluate_in_parallel(fastest_cpu_backend(), jobs, sessions, tallies);
            mischief(jobs, tallies);
          }};
}

TEST(GpuPolicy, ChecksEachKindOfJobOnce) {
  const MixedJobs search({0, 64});
  std::vector<Tally> tallies(search.request.candidates());
  int samples = 0;
  GpuPolicy sound({Backend::cuda},
                  mock_gpu([&](auto jobs, auto /*tallies*/) { samples += jobs.size() == 1; }));
  sound.play(search.request.jobs, {0, 30}, tallies);
  const int first_samples = samples;
  sound.play(search.request.jobs, {30, 64}, tallies);
  EXPECT_TRUE(tallies == search.expected());
  EXPECT_LE(first_samples, 8);
  EXPECT_EQ(samples, first_samples);

  GpuPolicy miscounts({Backend::cuda}, mock_gpu([](auto jobs, auto played) {
                        if (jobs[0].counter && jobs[0].opening) ++played[0].batches.sums[2][0];
                      }));
  EXPECT_THAT(([&] {
                miscounts.play(search.request.jobs, {0, 64}, tallies);
              }),
              ThrowsMessage<std::runtime_error>(HasSubstr("differ from the processor's")));
}

TEST(GpuPolicy, MovesOnlyForLongWorkAndSurvivesAFailure) {
  const MixedJobs search({0, 1'000'000});
  const Gpu failing = mock_gpu([](auto jobs, auto /*tallies*/) {
    if (jobs.size() > 1) throw GpuError("fell off the bus");
  });
  GpuPolicy automatic({fastest_cpu_backend(), 1, true}, failing);
  automatic.consider(search.request, 1);
  automatic.consider({search.request.jobs, {0, 1000}}, 100);
  EXPECT_FALSE(automatic.on_gpu());
  automatic.consider(search.request, 100);
  ASSERT_TRUE(automatic.on_gpu());

  std::vector<Tally> tallies(search.request.candidates());
  automatic.play(search.request.jobs, {0, 64}, tallies);
  EXPECT_TRUE(tallies == search.expected({0, 64}));
  automatic.consider(search.request, 100);
  EXPECT_FALSE(automatic.on_gpu());
  EXPECT_THROW(GpuPolicy({Backend::cuda}, failing).play(search.request.jobs, {0, 64}, tallies),
               GpuError);
}

}  // namespace
}  // namespace pitboss
