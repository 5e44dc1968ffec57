// Sweeps that race, evolve or visit several tables, as users run them.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/support/program.hpp"

namespace pitboss {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class Sweep : public test::ProgramTest {};

TEST_F(Sweep, ARaceReportsItsWinnerAsSimulateWould) {
  const std::string race = "sweep textbook --search.method race --run.sessions 20k";
  const auto result = json(race);
  EXPECT_EQ(result["search"]["stopped"], "tolerance");
  EXPECT_EQ(result["search"]["history"].front()["candidates"], 90);
  EXPECT_EQ(result["search"]["history"].back()["rounds"], result["run"]["rounds"]);
  // 0.01% of a $2 bet on each of some 232 rounds.
  EXPECT_NEAR(result["search"]["tolerance"], 0.0465, 0.0002);
  ASSERT_EQ(result["results"].size(), 90U);
  const auto simulated = results("simulate textbook --run.sessions 20k")[0];
  for (const char* field : {"strategy", "mean", "variance"}) {
    EXPECT_EQ(result["results"][0][field], simulated[field]);
  }
  EXPECT_EQ(result["results"][0]["pareto"], true);
  EXPECT_EQ(result["results"][89]["fresh"], false);
  EXPECT_EQ(result["lead"]["by"], result["results"][1]["margin"]);
  EXPECT_THAT(text(race), HasSubstr("stopped within its tolerance of $0.046"));
  EXPECT_THAT(text(race + " --search.budget 3M"), HasSubstr("raise search.budget"));
}

TEST_F(Sweep, EachTableIsRankedAsItWouldBeAlone) {
  for (const std::string method : {"grid", "race", "evolve --search.generations 2"}) {
    const std::string sweep =
        "sweep casino --strategy.chart basic --search.hard 12..13 --run.sessions 100 "
        "--search.method " +
        method;
    auto all = results(sweep + " --rules.decks '1|8' --session.games '2 | 3'");
    auto entry = all.begin();
    for (const auto& [decks, games] : {std::pair(1, 2), {1, 3}, {8, 2}, {8, 3}}) {
      for (auto alone :
           results(fmt::format("{} --rules.decks {} --session.games {}", sweep, decks, games))) {
        alone["table"] = {{"rules.decks", decks}, {"session.games", games}};
        ASSERT_EQ(*entry++, alone);
      }
    }
    EXPECT_EQ(entry, all.end());
  }
}

TEST_F(Sweep, ARuleVariesOnlyWhereItHasAnEffect) {
  const std::string sweep =
      "sweep casino --strategy.total 17 --run.sessions 1 --rules.shuffle 'cut-card|every-round' "
      "--rules.penetration '50%|2/3|0.5' ";
  EXPECT_THAT(pitboss(sweep + "--csv - | cut -d, -f1,2").out,
              "rules.shuffle,rules.penetration\ncut-card,0.5\ncut-card,2/3\nevery-round,\n");
  EXPECT_THAT(text(sweep), HasSubstr("Best at every table: stand on hard 17 and soft 17."));
  EXPECT_EQ(results(sweep + "--rules.max-hands '1|4'").size(), 6U);
  expect_refused("sweep --rules.penetration '50%|75%'", {"rules.penetration", "rules.shuffle"});
  expect_refused("sweep --rules.resplit-aces 'no|yes' --rules.max-hands '1|2'", {"3 or more"});
}

TEST_F(Sweep, ResultsAreToldAndRunAgainFromTheirJson) {
  for (const std::string sweep :
       {"decks", "casino --rules.double-after-split 'yes|no' --rules.blackjack-pays '3:2|6:5'",
        "evolve-chart --search.budget 12M --rules.upcard 'hidden|shown'",
        "evolve-thresholds --search.generations 2 --search.tolerance '$0.5'"}) {
    const std::string told = text("sweep " + sweep + " --run.sessions 64 --json r.json");
    EXPECT_EQ(text("report r.json"), told);
    const auto first = nlohmann::json::parse(read("r.json"));
    std::string ini;
    for (const auto& [section, keys] : first["config"].items()) {
      for (const auto& [key, value] : keys.items()) {
        if (!value.is_null()) ini += fmt::format("{}.{} = {}\n", section, key, value.dump());
      }
    }
    write("again.ini", ini);
    EXPECT_EQ(results("sweep again.ini"), first["results"]) << sweep;
  }
}

TEST_F(Sweep, EvolutionKeepsToItsRangesAndStartsFromWhatIsGiven) {
  const std::string brief = " --search.generations 3 --run.sessions 100";
  for (const auto& entry :
       results("sweep textbook --search.method evolve --search.hard '12|17..18'" + brief)) {
    EXPECT_THAT(entry["strategy"]["hard"], testing::AnyOf(12, 17, 18));
  }
  const auto result = json("sweep casino --search.method evolve --strategy.chart basic" + brief);
  EXPECT_EQ(result["config"]["search"]["space"], "chart");
  // The best of 16 random charts loses about $500 a session, and basic strategy about $4.
  EXPECT_GT(result["search"]["history"][0]["best"], -20);
  EXPECT_EQ(std::ranges::count(result["results"], "basic",
                               [](const auto& entry) { return entry["strategy"]["chart"]; }),
            1);
}

TEST_F(Sweep, ADryRunGivesTheMostThatMayBePlayed) {
  EXPECT_THAT(text("sweep race --search.budget 9G --rules.decks infinite --dry-run"),
              HasSubstr("about 9 billion rounds"));
  // 5 finalists and 90 candidates, for each of 8 tables, play a million sessions of 12 rounds.
  EXPECT_THAT(text("sweep decks --dry-run"), HasSubstr("about 9.12 billion rounds"));
  EXPECT_THAT(text("sweep evolve-chart --dry-run"), HasSubstr("32 generations of 16 charts"));
}

TEST_F(Sweep, WhatCannotWorkIsRefusedWithTheRemedy) {
  const std::string ten = "12..21,12..21,12..21,12..21,12..21,12..21,12..21,12..21,12..21,12..21";
  expect_refused("sweep race --search.hard " + ten, {"2e+10", "evolve"});
  expect_refused("sweep race --rules.upcard 'shown|hidden'", {"search.hard", "rules.upcard"});
  expect_refused("sweep --search.method evolve --search.hard " + ten, {"rules.upcard"});
  expect_refused("sweep evolve-chart --search.method race", {"search.space", "evolve"});
  expect_refused("sweep evolve-chart --search.hard 12..14", {"search.hard", "search.space"});
  expect_refused("sweep evolve-chart --strategy.total 4..21", {"18", "search.population"});
  expect_refused("sweep evolve-chart --search.budget 1000", {"search.budget", "raise"});
  expect_refused("sweep race --search.budget 1M", {"search.budget", "9953280"});
  expect_refused("sweep --search.budget 1G", {"run.sessions", "race"});
  expect_refused("sweep race --search.generations 5", {"search.generations", "evolve"});
  expect_refused("sweep race --search.tolerance -1", {"search.tolerance"});
  expect_refused("sweep --rules.decks '1|9'", {"rules.decks 9", "1 to 8"});
  expect_refused("sweep --rules.decks '1|'", {"rules.decks"});
  expect_refused("sweep decks --chart-out c.csv", {"--chart-out", "rules.decks"});
  expect_refused("simulate decks", {"rules.decks", "sweep"});

  const std::string dozen = "'1|2|3|4|5|6|7|8|9|10|11|12'";
  const std::string many = fmt::format(" --session.games {0} --session.bet {0}", dozen);
  expect_refused("sweep decks" + many, {"1152 tables", "1000"});
  expect_refused("sweep race" + many, {"144 tables", "1492992", "evolve"});
}

TEST_F(Sweep, CsvRowsAreAsWideAsTheHeading) {
  const std::string sweep = "sweep casino --strategy.chart basic --search.hard 21 --run.sessions 9";
  EXPECT_THAT(pitboss(sweep + " --csv -").out, StartsWith("chart,sessions,"));
  EXPECT_EQ(pitboss(sweep + " --csv - | tr -dc ',\\n' | uniq | wc -l").out, "1\n");
}

}  // namespace
}  // namespace pitboss
