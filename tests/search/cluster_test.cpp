// Sharing work and cores among ranks, with no MPI.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>
#include <deque>
#include <map>
#include <mutex>
#include <thread>

#include "core/input_error.hpp"
#include "search/cluster/cores.hpp"
#include "search/cluster/dispenser.hpp"
#include "search/cluster/team.hpp"
#include "search/workers.hpp"
#include "tests/support/mixed_jobs.hpp"

namespace pitboss {
namespace {

using test::MixedJobs;
using testing::ElementsAre;
using testing::ThrowsMessage;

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
