// Packing tallies, and stopping, saving and restoring a search.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <sstream>

#include "core/input_error.hpp"
#include "search/checkpoint.hpp"
#include "search/checksum.hpp"
#include "search/driver.hpp"
#include "search/grid.hpp"
#include "search/measurement.hpp"
#include "tests/support/mixed_jobs.hpp"

namespace pitboss {
namespace {

using test::MixedJobs;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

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

// Goes on from the checkpoint, if there is one, for so many steps; and leaves a new checkpoint.
std::optional<Effort> run_steps(Search& search, std::string& checkpoint, int steps) {
  Bookmark bookmark;
  if (!checkpoint.empty()) {
    std::istringstream in(checkpoint);
    CheckpointReader reader(in);
    bookmark = reader.bookmark();
    reader.restore(search);
  }
  return run_supervised(search, {fastest_cpu_backend(), 1},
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

}  // namespace
}  // namespace pitboss
