// What every search method must do: keep to a budget, resume, stop early, and ignore the backend.
#include <gtest/gtest.h>

#include <sstream>

#include "search/archive.hpp"
#include "search/evolve/evolution.hpp"
#include "search/grid_contest.hpp"
#include "search/series.hpp"
#include "search/workers.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/contests.hpp"
#include "tests/support/reference.hpp"

namespace pitboss {
namespace {

using test::finish;
using test::kUpcardShown;
using test::pairs;

// All that an outcome holds, to the last bit.
std::string text_of(const Outcome& outcome) {
  std::ostringstream text;
  text << std::hexfloat;
  for (const Placing& line : outcome.ranking) {
    const Chart chart = chart_of(outcome.space[line.candidate]);
    for (const Row row : kRows) {
      for (const Card upcard : kCards) text << name(chart.at(row, upcard));
    }
    text << ' ' << line.estimate.rounds << ' ' << line.estimate.mean << ' ' << line.objective_se
         << ' ' << line.margin_se << line.pareto << line.ties_best << line.duplicate << '\n';
  }
  for (const Step& step : outcome.history) text << step.rounds << ' ' << step.best << '\n';
  if (outcome.verdict) text << outcome.verdict->shortfall;
  return text.str();
}

// Plays the first sessions of a request, or all.
std::vector<Tally> play(const Request& request, std::uint64_t most = UINT32_MAX) {
  std::vector<Tally> tallies(request.candidates());
  const auto [begin, end] = request.sessions;
  evaluate_in_parallel(fastest_cpu_backend(), request.jobs, {begin, std::min(end, begin + most)},
                       tallies);
  return tallies;
}

TEST(Contests, StayWithinABudgetAndSayThatItIsSpent) {
  const Terms terms{.tolerance = 0, .budget = 12'000'000};
  const Experiment experiment{.rules = {.upcard = Upcard::shown}};
  // Soft 18 is a close decision against a 9 or an ace.
  const TotalRanges hard = totals_from(17, 17);
  const TotalRanges soft = {{for_every_upcard(18), {18, 18, 18, 18, 18, 18, 18, 19, 18, 19}, true}};
  const Species species = threshold_species(experiment.rules, hard, soft);
  for (const Outcome& outcome : {finish(Race(experiment, pairs(hard, soft), terms)),
                                 finish(Evolution(experiment, species, {}, terms, {}))}) {
    EXPECT_EQ(outcome.verdict->stop, Stop::budget);
    EXPECT_GT(outcome.verdict->shortfall, 0);
    EXPECT_LE(outcome.history.back().rounds, *terms.budget);
    EXPECT_GT(outcome.history.back().rounds, *terms.budget * 3 / 4);
  }
}

// One of each method. The race needs two requests for a stage, and has duplicates.
Series small_series() {
  const Experiment experiment{.rules = kUpcardShown, .games = 2};
  const Terms terms{.sessions = 200};
  const TotalRanges hard = {{for_every_upcard(12), for_every_upcard(13), true}};
  std::vector<std::unique_ptr<Contest>> contests;
  contests.push_back(std::make_unique<Race>(experiment, pairs(hard, totals_from(11, 13)), terms));
  contests.push_back(
      std::make_unique<GridContest>(experiment, pairs(sensible_hard(), sensible_soft()), terms));
  contests.push_back(std::make_unique<Race>(experiment, pairs(sensible_hard(), totals_from(18, 18)),
                                            Terms{.sessions = 30'000}));
  contests.push_back(std::make_unique<Evolution>(
      experiment, threshold_species(kUpcardShown, totals_from(15, 17), totals_from(18, 18)),
      Space::listing({stand_on(16, 18)}), terms, Evolution::Options{.generations = 9}));
  return Series(std::move(contests));
}

std::string text_of(Series&& series) {
  std::string text;
  for (const Outcome& outcome : std::move(series).outcomes()) text += text_of(outcome);
  return text;
}

const std::string& expected_text() {
  static const std::string text = [] {
    Series series = small_series();
    run(series, {fastest_cpu_backend(), 2});
    return text_of(std::move(series));
  }();
  return text;
}

Series saved_and_restored(Series& series) {
  std::stringstream bytes;
  {
    cereal::PortableBinaryOutputArchive out(bytes);
    Archive archive(out);
    series.transfer(archive);
  }
  Series restored = small_series();
  cereal::PortableBinaryInputArchive in(bytes);
  Archive archive(in);
  restored.transfer(archive);
  return restored;
}

TEST(Contests, EndTheSameIfRestoredAtEveryStep) {
  Series series = small_series();
  double done = 0;
  while (const std::optional<Request> request = series.ask()) {
    std::vector<Tally> tallies = play(*request);
    series = saved_and_restored(series);
    ASSERT_EQ(series.ask().value().candidates(), tallies.size());
    EXPECT_LE(done, series.progress(1));
    EXPECT_LE(series.progress(1), 1 + 1e-9);
    done = series.progress(0);
    series.tell(std::move(tallies));
    series = saved_and_restored(series);
  }
  EXPECT_TRUE(text_of(std::move(series)) == expected_text());
}

TEST(Contests, GiveWhatTheyHaveIfCutShortAtAnyStep) {
  Series series = small_series();
  for (bool first = true; const std::optional<Request> request = series.ask(); first = false) {
    for (const std::uint64_t sessions : {0, 10}) {
      Series stopped = saved_and_restored(series);
      stopped.ask();
      ASSERT_EQ(stopped.cut_short(play(*request, sessions)), !first || sessions > 0);
      const std::vector<Outcome> outcomes = std::move(stopped).outcomes();
      EXPECT_GE(outcomes.size(), series.current());
      for (const Outcome& outcome : outcomes) {
        EXPECT_TRUE(outcome.ranking.at(0).ties_best);
        for (const Placing& line : outcome.ranking) {
          ASSERT_LT(line.candidate, outcome.space.size());
          ASSERT_GT(line.estimate.rounds, 0U);
        }
      }
    }
    series.tell(play(*request));
  }
}

class ContestsOn : public test::BackendTest {};

TEST_P(ContestsOn, EndTheSame) {
  const bool slow = GetParam() == Backend::reference || GetParam() == Backend::portable;
  if (slow && !test::long_checks()) GTEST_SKIP() << "a long check";
  Series series = small_series();
  run(series, {GetParam(), 1});
  EXPECT_TRUE(text_of(std::move(series)) == expected_text());
}

INSTANTIATE_TEST_SUITE_P(Backends, ContestsOn, testing::ValuesIn(built_backends()),
                         test::backend_name);

}  // namespace
}  // namespace pitboss
