// The race and evolution, graded by the solver.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <bit>
#include <iostream>
#include <sstream>

#include "core/exact/solver.hpp"
#include "search/archive.hpp"
#include "search/evolve/chart_guide.hpp"
#include "search/evolve/evolution.hpp"
#include "search/grid_contest.hpp"
#include "search/series.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/random_games.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/simulation.hpp"

namespace pitboss {
namespace {

using testing::ElementsAre;
using enum Objective::Kind;

constexpr Rules kFreshShoe{.shuffle = Shuffle::every_round};
constexpr Rules kUpcardShown{.shuffle = Shuffle::every_round, .upcard = Upcard::shown};
constexpr Rules kFreshCasino = [] {
  Rules rules = kCasinoRules;
  rules.shuffle = Shuffle::every_round;
  return rules;
}();

Space pairs(const TotalRanges& hard, const TotalRanges& soft) {
  Space space;
  space.add_pairs(hard, soft);
  return space;
}

Outcome finish(Contest&& contest, const Resources& resources = {fastest_cpu_backend(), 2}) {
  run(contest, resources);
  return std::move(contest).outcome();
}

Strategy winner_of(const Outcome& outcome) {
  return outcome.space[outcome.ranking.front().candidate];
}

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

TEST(Pooling, GivesWhatOneTallyOfAllTheSessionsWould) {
  const Experiment experiment;
  const Chart chart = stand_on(15, 18).chart();
  const auto measure = [&](SessionRange sessions) {
    const Tally tally = evaluate(fastest_cpu_backend(), experiment.job({&chart, 1}), sessions)[0];
    return summarise(0, tally, experiment.stakes(), {});
  };
  const Standing both = pooled(measure({0, 1280}), measure({1280, 6400}));
  const Standing all = measure({0, 6400});
  EXPECT_EQ(both.estimate.rounds, all.estimate.rounds);
  for (const auto figure : {&Estimate::mean, &Estimate::mean_se, &Estimate::variance,
                            &Estimate::p_ahead, &Estimate::ev_per_round}) {
    EXPECT_NEAR(both.estimate.*figure / (all.estimate.*figure), 1, 1e-12);
  }
  EXPECT_NEAR(both.estimate.ev_per_round_se / all.estimate.ev_per_round_se, 1, 1e-3);
  EXPECT_NEAR(both.objective.value(), all.objective.value(), 1e-10);
  EXPECT_NEAR(both.objective.standard_error(), all.objective.standard_error(), 1e-6);
}

TEST(Race, KeepsItsPromisesInAGameWithExactValues) {
  const int seeds = test::long_checks() ? 1000 : 100;
  Experiment experiment{.rules = kFreshShoe, .bet = 1};
  const Space space = pairs(totals_from(14, 16), totals_from(17, 19));
  Solver solver(experiment.rules);
  std::vector<double> truth;
  for (std::size_t i = 0; i < space.size(); ++i) {
    truth.push_back(experiment.games * solver.strategy_ev(chart_of(space[i])));
  }
  std::vector<double> sorted = truth;
  std::ranges::sort(sorted, std::greater());
  // The hardest tolerance: the runner-up only just fails it.
  const Terms terms{.tolerance = 0.99 * (sorted[0] - sorted[1]), .sessions = 2000, .budget = 1e10};

  int within = 0;
  int means_covered = 0;
  int margins_covered = 0;
  for (experiment.seed = 1; experiment.seed <= std::uint64_t(seeds); ++experiment.seed) {
    const Outcome outcome = finish(Race(experiment, space, terms), {fastest_cpu_backend(), 1});
    ASSERT_EQ(outcome.verdict->stop, Stop::tolerance);
    const Placing& pick = outcome.ranking[0];
    const Placing& next = outcome.ranking[1];
    within += sorted[0] - truth[pick.candidate] <= *terms.tolerance;
    means_covered += std::abs(pick.estimate.mean - truth[pick.candidate]) <
                     reach_of_95(terms.sessions) * pick.estimate.mean_se;
    margins_covered += std::abs(next.margin - truth[pick.candidate] + truth[next.candidate]) <
                       reach_of_95(kBatches) * next.margin_se;
  }
  std::cout << "Of " << seeds << " seeds: " << within << " picks within tolerance; "
            << means_covered << " means and " << margins_covered << " margins covered\n";
  EXPECT_GE(within, 0.95 * seeds);
  const double slack = test::long_checks() ? 0.02 * seeds : 4 * std::sqrt(seeds * 0.95 * 0.05);
  EXPECT_NEAR(means_covered, 0.95 * seeds, slack);
  EXPECT_NEAR(margins_covered, 0.95 * seeds, slack);
}

// The worst case, which no real space is: every rival just fails the tolerance, and none shares any
// luck. Scores are made up, with a mean of 0 or 100 points and an SD of about 10,000.
TEST(Race, KeepsItsPromiseAgainstManyIndependentRivals) {
  constexpr int kRaces = 100;
  const Experiment experiment{.rules = kFreshShoe};
  const Space space = pairs(totals_from(12, 21), totals_from(17, 19));
  const Chart best = chart_of(space[7]);
  const Terms terms{.confidence = 0.8, .tolerance = experiment.stakes().money(99), .budget = 1e15};
  test::RandomGames random(5);
  const auto made_up = [&](const Chart& chart, std::int64_t sessions) {
    Tally tally;
    auto& sums = tally.batches.sums;
    sums[Tally::Batches::sessions].fill(sessions);
    sums[Tally::Batches::rounds].fill(sessions * experiment.games);
    const std::int64_t mean_score = chart == best ? 100 : 0;
    for (Int128& score : sums[Tally::Batches::score]) {
      const double luck = 2500 * (std::popcount(random.bits()) - 32) * std::sqrt(sessions);
      score = sessions * mean_score + std::llround(luck);
    }
    return tally;
  };
  int right = 0;
  for (int number = 0; number < kRaces; ++number) {
    Race race(experiment, space, terms);
    while (const std::optional<Request> request = race.ask()) {
      std::vector<Tally> tallies;
      for (const Chart& chart : request->jobs.front().candidates) {
        tallies.push_back(made_up(chart, request->sessions.size() / kBatches));
      }
      race.tell(std::move(tallies));
    }
    right += std::move(race).outcome().ranking.front().candidate == 7;
  }
  EXPECT_GE(right, terms.confidence * kRaces);
}

TEST(Race, PicksWhatALargeGridDoesForEveryObjective) {
  const Experiment experiment{.rules = kFreshShoe};
  const Space space = Space::listing({stand_on(12, 13), stand_on(15, 18), stand_on(18, 19),
                                      stand_on(19, 21), stand_on(21, 21), stand_on(17, 14)});
  for (const Objective::Kind kind : {mean, variance, risk_adjusted, p_ahead}) {
    const Terms terms{.objective = {kind, 6}, .sessions = 100'000};
    const Outcome grid = finish(GridContest(experiment, space, terms));
    ASSERT_FALSE(grid.ranking[1].ties_best);
    const Outcome race = finish(Race(experiment, space, terms));
    EXPECT_EQ(race.verdict->stop, Stop::tolerance);
    EXPECT_EQ(race.ranking[0].candidate, grid.ranking[0].candidate);
    // A grid plays the report's cards, and a race chooses on others.
    EXPECT_EQ(race.ranking[0].objective, grid.ranking[0].objective);
    EXPECT_NE(race.history.front().best, race.history.back().best);
    EXPECT_GT(race.ranking[1].margin, 0);
  }
}

TEST(Race, PlaysThoseThatPlayAlikeOnce) {
  // No soft total is below 12, and these rules have no doubling.
  Space space = pairs(totals_from(15, 16), totals_from(10, 13));
  Chart doubles = stand_on(15, 13).chart();
  doubles.at(Row::of_total(hard_total(11)), Card::six) = Code::double_or_hit;
  space.add(NamedChart{"doubles", doubles});
  EXPECT_THAT(first_alike({}, space), ElementsAre(0, 0, 0, 3, 4, 4, 4, 7, 3));

  const Outcome outcome = finish(Race({}, space, {.sessions = 500}));
  EXPECT_EQ(outcome.history.front().candidates, 4U);
  ASSERT_EQ(outcome.ranking.size(), 9U);
  EXPECT_EQ(std::ranges::count(outcome.ranking, true, &Placing::duplicate), 5);
}

TEST(Race, ADifferenceThatHasNotShownIsNoTie) {
  // From one deck, soft 12 against an ace comes once in 5,500 rounds.
  const Experiment experiment{.rules = {.decks = 1, .upcard = Upcard::shown}, .games = 1};
  Thresholds stands = stand_on(15, 13);
  stands.soft.back() = 12;
  const Terms terms{.tolerance = 0.01, .sessions = 64};
  const Outcome outcome =
      finish(Race(experiment, Space::listing({stands, stand_on(15, 13)}), terms));
  ASSERT_EQ(outcome.ranking[1].margin_se, 0);
  EXPECT_EQ(outcome.verdict->stop, Stop::budget);
  EXPECT_TRUE(outcome.ranking[1].ties_best);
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

TEST(Species, EveryGenomeIsItsOwnStrategysAndKeepsToTheRules) {
  test::RandomGames random(3);
  for (int game = 0; game < 40; ++game) {
    const Rules rules = random.casino_rules();
    for (const Species& species :
         {chart_species(rules), threshold_species(rules, sensible_hard(), sensible_soft())}) {
      Genome genome;
      for (const std::size_t alleles : species.alleles) genome.push_back(random.bits() % alleles);
      const Strategy strategy = species.express(genome);
      EXPECT_EQ(species.encode(strategy), genome);
      EXPECT_EQ(uses_upcard(rules, chart_of(strategy)), rules.upcard == Upcard::shown);
    }
  }
}

TEST(Decisions, EachThatPlayMeetsCanBeDealtAgain) {
  test::RandomGames random(4);
  for (int game = 0; game < 40; ++game) {
    const Rules rules = random.casino_rules();
    for_each_decision(rules, random.chart(), {}, 500, [&](const Decision& decision) {
      ASSERT_EQ(std::ranges::count(decisions_in(rules, decision.row, decision.upcard),
                                   decision.allowed, &Decision::allowed),
                1);
      const auto [first, upcard, second] = decision.opening().cards;
      const Hand hand = hand_of(first, second);
      ASSERT_EQ(hand.total, decision.row.total());
      for (const Action action : kActions) {
        if (!decision.allowed.has(action)) continue;
        ASSERT_EQ(decide(rules, decision.beginning_with(action, rules, {}), hand,
                         allowed_actions(rules, hand, 1), upcard),
                  action);
      }
    });
  }
}

// In bets a round.
void expect_near_the_best_chart(const Rules& rules, const Species& species, std::uint64_t seed) {
  const Evolution::Options options{test::long_checks() ? Evolution::kUsualGenerations : 16};
  const Outcome outcome =
      finish(Evolution({.rules = rules, .seed = seed}, species, {}, {.sessions = 10'000}, options));
  Solver solver(rules);
  EXPECT_GT(solver.strategy_ev(chart_of(winner_of(outcome))), solver.best_chart().ev - 2e-5);
}

TEST(Evolution, FindsTheBestThresholdsForEachUpcard) {
  expect_near_the_best_chart(kUpcardShown,
                             threshold_species(kUpcardShown, sensible_hard(), sensible_soft()), 1);
}

TEST(Evolution, FindsTheBestChartFromRandomOnes) {
  expect_near_the_best_chart(kFreshCasino, chart_species(kFreshCasino), 1);
}

TEST(Evolution, FindsTheBestChartUnderAnyRules) {
  if (!test::long_checks()) GTEST_SKIP() << "a long check";
  test::RandomGames random(7);
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    SCOPED_TRACE(seed);
    Rules rules = random.casino_rules();
    rules.shuffle = Shuffle::every_round;
    expect_near_the_best_chart(rules, chart_species(rules), seed);
  }
}

TEST(Evolution, BeatsBasicStrategyOnOtherObjectives) {
  const Space basic =
      Space::listing({NamedChart{"basic", Solver(kFreshCasino).best_chart().chart}});
  for (const Objective::Kind kind : {variance, risk_adjusted, p_ahead}) {
    const Experiment experiment{.rules = kFreshCasino, .games = kind == p_ahead ? 1 : 12};
    const Terms terms{.objective = {kind}, .sessions = 100'000};
    const Outcome outcome = finish(
        Evolution(experiment, chart_species(kFreshCasino), basic, terms, {.generations = 4}));
    const auto line =
        std::ranges::find(outcome.ranking, outcome.space.size() - 1, &Placing::candidate);
    EXPECT_TRUE(line->fresh);
    EXPECT_GT(line->margin, 4 * line->margin_se);
    EXPECT_GE(std::ranges::count(outcome.ranking, true, &Placing::pareto), 3);
  }
}

// No gene changes a decision by itself, so the guide is silent. The two together hit to 15.
TEST(Evolution, NeedsNoGuide) {
  const auto express = [](const Genome& genome) {
    return Strategy(stand_on(12 + std::min(genome[0], genome[1]), 18));
  };
  const Species species{{10, 10}, express, [](const Strategy&) { return std::nullopt; }};
  ASSERT_TRUE(ChartGuide(kFreshShoe, species).empty());
  const Outcome outcome = finish(Evolution({.rules = kFreshShoe}, species, {}, {}, {12}));
  EXPECT_EQ(std::get<Thresholds>(winner_of(outcome).play), stand_on(15, 18));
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
