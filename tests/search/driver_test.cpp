// The driver, with all that it can be given: many jobs, a GPU, stops, checkpoints and other ranks.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>
#include <deque>
#include <map>
#include <mutex>
#include <sstream>
#include <thread>

#include "core/input_error.hpp"
#include "core/kernel/cuda/cuda.hpp"
#include "search/archive.hpp"
#include "search/checkpoint.hpp"
#include "search/checksum.hpp"
#include "search/cluster/cores.hpp"
#include "search/cluster/dispenser.hpp"
#include "search/cluster/team.hpp"
#include "search/grid.hpp"
#include "search/measurement.hpp"
#include "search/workers.hpp"
#include "tests/support/random_games.hpp"

namespace pitboss {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

Resources one_thread() { return {fastest_cpu_backend(), 1}; }

// One request, of jobs of every kind and of sizes from none to more than a deal's.
class MixedJobs final : public Search {
 public:
  explicit MixedJobs(SessionRange sessions) : charts_(kCandidatesPerDeal + 3) {
    test::RandomGames random(6);
    for (Chart& chart : charts_) chart = random.chart();
    request.sessions = sessions;
    for (std::size_t number = 0; number < 24; ++number) {
      Job job{.rules = kCasinoRules, .games = 1, .details = number % 5 == 0};
      job.candidates = number == 7 ? charts_ : std::span(charts_).subspan(number, number % 4);
      if (number % 2 == 0) job.opening = random.opening();
      if (number % 3 == 0) job.counter = random.counter(kCasinoRules.decks);
      request.jobs.push_back(job);
    }
  }

  std::optional<Request> ask() override {
    return told.empty() ? std::optional(request) : std::nullopt;
  }
  void tell(std::vector<Tally> tallies) override { told = std::move(tallies); }
  bool cut_short(std::vector<Tally> tallies) override {
    tell(std::move(tallies));
    return true;
  }
  double progress(double of_request) const override { return of_request; }
  void transfer(Archive& archive) override { archive(told); }

  // Job by job, with no driver.
  std::vector<Tally> expected(SessionRange sessions) const {
    std::vector<Tally> all;
    for (const Job& job : request.jobs) {
      if (job.candidates.empty()) continue;
      std::ranges::move(evaluate(fastest_cpu_backend(), job, sessions), std::back_inserter(all));
    }
    return all;
  }
  std::vector<Tally> expected() const { return expected(request.sessions); }

  Request request;
  std::vector<Tally> told;

 private:
  std::vector<Chart> charts_;
};

TEST(Driver, EachOfManyJobsGetsItsOwnTallies) {
  for (const int threads : {1, 2, 7}) {
    MixedJobs search({37, 1500});
    const Effort effort = run(search, {fastest_cpu_backend(), threads});
    EXPECT_TRUE(search.told == search.expected()) << threads << " threads";
    EXPECT_EQ(effort.rounds, rounds_in(search.told));
  }
}

TEST(Packing, KeepsEveryKindOfTallyAndAdds) {
  std::vector<Tally> tallies = MixedJobs({0, 100}).expected();
  tallies[1].batches.sums[4] = {Int128{1} << 123, -(Int128{1} << 123), -1, 0, 0, INT64_MAX};
  const std::string bytes = pack(tallies);
  std::vector<Tally> unpacked(tallies.size());
  add_packed(bytes, unpacked);
  EXPECT_TRUE(unpacked == tallies);

  add_packed(bytes, unpacked);
  for (Tally& tally : tallies) tally += Tally(tally);
  EXPECT_TRUE(unpacked == tallies);

  EXPECT_THROW(add_packed(bytes.substr(0, bytes.size() - 1), unpacked), std::invalid_argument);
  EXPECT_THROW(add_packed(bytes, std::span(unpacked).first(2)), std::invalid_argument);
}

TEST(Packing, IsAsDocumented) {
  Tally tally;
  tally.batches.sums[0].fill(300);
  tally.batches.sums[0][1] = 299;
  // Steps of 300, -1 and 1, and then 453 zeros.
  EXPECT_EQ(pack({&tally, 1}), std::string("\xd8\x04\x01\x02\x00\xc4\x03", 7));

  Checksum checksum;
  checksum.add("123456789");
  EXPECT_EQ(checksum.value(), 0x995dc9bbdf1939faU);  // the published check of CRC-64/XZ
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

// Goes on from the checkpoint, if there is one, for so many steps; and leaves a new checkpoint.
std::optional<Effort> run_steps(Search& search, std::string& checkpoint, int steps) {
  Bookmark bookmark;
  if (!checkpoint.empty()) {
    std::istringstream in(checkpoint);
    CheckpointReader reader(in);
    bookmark = reader.bookmark();
    reader.restore(search);
  }
  return run_supervised(search, one_thread(),
                        {.bookmark = &bookmark,
                         .report = [&](const Progress&) { --steps; },
                         .should_stop = [&] { return steps <= 0; },
                         .save =
                             [&] {
                               std::ostringstream out;
                               write_checkpoint(out, {}, bookmark, search);
                               checkpoint = out.str();
                             }});
}

class LargeGrid : public testing::Test {
 protected:
  static constexpr int kToTheEnd = 1'000'000;

  LargeGrid() {
    TotalRange hard{for_every_upcard(13), for_every_upcard(14), true};
    space_.add_pairs({hard}, totals_from(18, 19));
    space_.add_single(totals_from(15, 17));
  }

  Grid grid(std::uint64_t sessions) const { return {experiment_, space_, {}, sessions}; }

  // Each of a sample of the standings is what its candidate gives alone, on so many sessions.
  void expect_right(const std::vector<Standing>& ranking) const {
    for (std::size_t place = 0; place < ranking.size(); place += 97) {
      const Estimate& got = ranking[place].estimate;
      const Chart chart = chart_of(space_[ranking[place].candidate]);
      const Tally alone =
          evaluate(fastest_cpu_backend(), experiment_.job({&chart, 1}), {0, got.sessions}).front();
      EXPECT_EQ(got.mean_se, estimate(totals(alone), experiment_.stakes()).mean_se);
    }
  }

  static std::map<std::uint64_t, int> by_sessions(const std::vector<Standing>& ranking) {
    std::map<std::uint64_t, int> candidates;
    for (const Standing& standing : ranking) ++candidates[standing.estimate.sessions];
    return candidates;
  }

 private:
  Experiment experiment_{.rules = {.upcard = Upcard::shown}, .games = 120};
  Space space_;
};

TEST_F(LargeGrid, StoppedAtEveryStepAndExtendedItEndsTheSame) {
  std::string checkpoint;
  std::uint64_t rounds = 0;
  for (const std::uint64_t sessions : {70, 140}) {
    for (bool partial = true; partial;) {
      Grid search = grid(sessions);
      const Effort effort = run_steps(search, checkpoint, 1).value();
      rounds += effort.rounds;
      partial = effort.partial;
    }
  }
  Grid finished = grid(140);
  EXPECT_EQ(run_steps(finished, checkpoint, kToTheEnd)->rounds, 0U);
  const std::vector<Standing> ranking = std::move(finished).ranking(0.95);
  EXPECT_THAT(by_sessions(ranking), ElementsAre(std::pair(140, 2051)));
  expect_right(ranking);
  for (const Standing& standing : ranking) rounds -= standing.estimate.rounds;
  EXPECT_EQ(rounds, 0U) << "rounds were played twice";
}

// The first pass is of 192 sessions.
TEST_F(LargeGrid, CutShortItReportsAllThatCanBeCompared) {
  const auto cut_after = [&](int requests, std::uint64_t sessions_more) {
    Grid search = grid(1'000'000);
    const auto play = [&](std::uint64_t most) {
      const Request request = search.ask().value();
      Tally tally;
      for (std::uint64_t session = 0; session < std::min(most, request.sessions.size());
           ++session) {
        tally.batches.add_session(batch_of(request.sessions.begin + session), 1, 1);
      }
      return std::vector(request.candidates(), tally);
    };
    for (int request = 0; request < requests; ++request) search.tell(play(1000));
    const bool known = search.cut_short(play(sessions_more));
    const std::vector<Standing> ranking = std::move(search).ranking(0.95);
    EXPECT_EQ(known, !ranking.empty());
    return by_sessions(ranking);
  };
  EXPECT_THAT(cut_after(0, 0), ElementsAre());
  EXPECT_THAT(cut_after(0, 5), ElementsAre(std::pair(5, 1024)));
  EXPECT_THAT(cut_after(1, 5), ElementsAre(std::pair(192, 1024)));
  EXPECT_THAT(cut_after(3, 5), ElementsAre(std::pair(192, 1027), std::pair(197, 1024)));
}

TEST(Checkpoint, NoChangedOrMissingByteGoesUnnoticed) {
  Measurement search({}, stand_on(15, 18).chart(), 3);
  std::string good;
  run_steps(search, good, 1);
  const auto open = [](const std::string& bytes) {
    return [bytes] {
      std::istringstream in(bytes);
      const CheckpointReader reader(in);
    };
  };
  open(good)();
  for (std::size_t at = 0; at < good.size(); ++at) {
    std::string altered = good;
    altered[at] ^= 4;
    const char* cause = at < 19 ? "not a pitboss checkpoint" : at == 19 ? "newer" : "altered";
    EXPECT_THAT(open(altered), ThrowsMessage<InputError>(HasSubstr(cause))) << at;
    EXPECT_THAT(open(good.substr(0, at)), ThrowsMessage<InputError>(HasSubstr("cut short"))) << at;
  }
  EXPECT_THAT(open(good + '\n'), ThrowsMessage<InputError>(HasSubstr("altered")));
}

// Ranks that are threads of this process.
class MockCluster {
 public:
  explicit MockCluster(int ranks, int signalled_rank = 0) {
    for (int rank = 0; rank < ranks; ++rank) ends_.emplace_back(*this, rank);
    team = Team(&ends_.front());
    for (int rank = 1; rank < ranks; ++rank) {
      followers_.emplace_back([=, this] {
        follow(ends_[rank], available_threads(),
               [=] { return rank == signalled_rank ? SIGTERM : 0; });
      });
    }
  }
  MockCluster(const MockCluster&) = delete;
  MockCluster& operator=(const MockCluster&) = delete;
  ~MockCluster() { EXPECT_TRUE(team.dismiss()); }

  std::optional<Effort> run(Search& search, Supervision supervision = {}) {
    supervision.team = &team;
    return run_supervised(search, {fastest_cpu_backend(), available_threads()}, supervision);
  }

  Team team;

 private:
  class End final : public Network {
   public:
    End(MockCluster& cluster, int rank) : cluster_(cluster), rank_(rank) {}

    int rank() const override { return rank_; }
    int size() const override { return static_cast<int>(cluster_.ends_.size()); }
    void send(int to, Topic topic, std::string_view bytes) override {
      const std::scoped_lock lock(cluster_.mutex_);
      cluster_.mail_[{to, topic}].push_back({rank_, std::string(bytes)});
    }
    std::optional<Message> try_receive(Topic topic) override {
      const std::scoped_lock lock(cluster_.mutex_);
      std::deque<Message>& box = cluster_.mail_[{rank_, topic}];
      if (box.empty()) return std::nullopt;
      Message message = std::move(box.front());
      box.pop_front();
      return message;
    }
    void abort(int /*status*/) override { FAIL(); }

   private:
    MockCluster& cluster_;
    int rank_;
  };

  std::mutex mutex_;
  std::map<std::pair<int, Topic>, std::deque<Message>> mail_;
  std::deque<End> ends_;
  std::vector<std::jthread> followers_;
};

TEST(Team, AnyNumberOfRanksGivesTheSameTallies) {
  const SessionRange sessions = {37, 6000};
  const std::vector<Tally> expected = MixedJobs(sessions).expected();
  for (const int ranks : {2, 3, 13}) {
    MockCluster cluster(ranks);
    std::size_t bytes_from_others = 0;
    cluster.team.after_stage = [&](const Traffic& stage) {
      bytes_from_others += stage.tally_bytes;
    };
    // The leader dawdles, so that the others are sure to have a share.
    MixedJobs search(sessions);
    const auto dawdle = [](const Progress&) {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    };
    EXPECT_EQ(cluster.run(search, {.report = dawdle})->rounds, rounds_in(expected));
    EXPECT_TRUE(search.told == expected) << ranks << " ranks";
    EXPECT_GT(bytes_from_others, 0U);
  }
}

TEST(Team, ASignalToOneRankStopsAllAtAPrefix) {
  MockCluster cluster(5, 3);
  MixedJobs search({0, 1'000'000'000});
  EXPECT_TRUE(
      cluster.run(search, {.should_stop = [&] { return cluster.team.signal() != 0; }})->partial);
  EXPECT_EQ(cluster.team.signal(), SIGTERM);
  EXPECT_TRUE(search.told == search.expected({0, sessions_in(search.told.front())}));
}

TEST(Team, AnErrorOnAnyRankReachesTheLeaderAndFreesTheRest) {
  MixedJobs search({0, 1'000'000'000});
  MockCluster lacking(4);
  lacking.team.wishes.backend = is_available(Backend::neon) ? Backend::avx2 : Backend::neon;
  EXPECT_THAT([&] { lacking.run(search); },
              ThrowsMessage<InputError>(testing::ContainsRegex("^rank [1-3]: run.backend")));

  const auto fail = [](const Progress&) { throw std::range_error("the leader's"); };
  EXPECT_THROW(MockCluster(4).run(search, {.report = fail}), std::range_error);
}

// In simulated time. The last rank slows to a third without warning.
TEST(Dispenser, RanksOfUnequalSpeedFinishTogether) {
  constexpr std::uint64_t kSessions = 300'000'000;
  std::vector<double> speeds = {1e5, 3e6, 2e7, 1e6, 9e6};
  std::vector<double> known(speeds.size());
  std::vector<double> busy_until(speeds.size());
  Dispenser dispenser({5, kSessions}, 1, 1e9, known);
  for (std::uint64_t next = 5; next < kSessions;) {
    const auto rank = std::ranges::min_element(busy_until) - busy_until.begin();
    const SessionRange taken = dispenser.take(static_cast<int>(rank), {speeds[rank], kBatches, 0});
    ASSERT_EQ(taken.begin, next);
    next = taken.end;
    if (rank == 4 && next > kSessions / 2) speeds[rank] = 3e6;
    busy_until[rank] += static_cast<double>(taken.size()) / speeds[rank];
  }
  EXPECT_GT(std::ranges::min(busy_until), 0.999 * std::ranges::max(busy_until));
  EXPECT_EQ(dispenser.take(0, {1e5, kBatches, 0}).size(), 0U);
}

std::vector<int> threads_of(const std::vector<Place>& places) {
  std::vector<int> threads;
  for (const Allotment& allotment : allot(places)) threads.push_back(allotment.threads);
  return threads;
}

TEST(Cores, AreSharedOnEachHost) {
  const Cores all = {0, 1, 2, 3, 4, 5, 6, 7};
  EXPECT_THAT(threads_of({{"a", all}, {"b", all}, {"a", all}, {"a", all}}),
              ElementsAre(3, 8, 3, 2));
  EXPECT_THAT(threads_of({{"a", {0}}, {"a", {0}}, {"a", {1, 2}}}), ElementsAre(1, 1, 2));
  EXPECT_THAT(threads_of({{"a", all, {}, 4}, {"a", all, {}, 4}, {"b", all, {}, 1}}),
              ElementsAre(2, 2, 1));
  EXPECT_EQ(allot({{"a", all}, {"b", all}, {"a", all}})[2].number_on_host, 1);
}

TEST(Cores, PinningIsUndoneOnlyWhereItWastesSome) {
  const Cores all = {0, 1, 2, 3};
  const std::vector<Allotment> allotments =
      allot({{"a", {0}, all}, {"a", {1}, all}, {"b", {0, 1}, all}, {"b", {2, 3}, all}});
  EXPECT_EQ(allotments[0].cores, all);
  EXPECT_EQ(allotments[1].threads, 2);
  EXPECT_THAT(allotments[3].cores, ElementsAre(2, 3));
}

}  // namespace
}  // namespace pitboss
