// Configs, flags and output paths: as people write them, and gone wrong.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/support/charts.hpp"
#include "tests/support/program.hpp"

namespace pitboss {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class Input : public test::ProgramTest {
 protected:
  nlohmann::json config(const std::string& arguments) const {
    return json("replay " + arguments + " --cards 'A 7 K 4'").at("config");
  }
};

TEST_F(Input, ConfigsWorkAsPeopleSaveThem) {
  write("clean.ini",
        "[rules]\ndecks = 6\nshuffle = cut-card\npenetration = 0.8\nblackjack-pays = 6:5\n"
        "[run]\nsessions = 2000000\n");
  write("saved.ini",
        "\xEF\xBB\xBFMy table: Friday\r\n\r\n; a comment\r\n[ Rules ]\r\n\tDECKS=6 ; six\r\n"
        "Shuffle: Cut-Card\r\npenetration = 80 %\r\nblackjack_pays = \"1.2\" # mean\r\n"
        "[RUN]\rsessions = 2e6");
  EXPECT_EQ(config("saved.ini"), config("clean.ini"));
  EXPECT_EQ(config("--Rules.Decks=6 --rules.shuffle CUT-CARD --rules.penetration 4/5 "
                   "--rules.blackjack-pays 12:10 --run.sessions 2M"),
            config("clean.ini"));
}

TEST_F(Input, AFileNameKeepsItsNoBreakSpaces) {
  const std::string rest = " --run.sessions 64 --run.threads 1";
  const std::string table = "[rules]\nupcard = shown\nshuffle = cut-card\n";
  text("solve --rules.upcard shown --chart-out 'my\u00A0chart.csv'");
  write("my\u00A0list.csv", "play,index\n13 v 2 stand,-1\n");
  write("named.ini", table +
                         "[strategy]\nchart\u00A0=\u00A0my\u00A0chart.csv\u00A0# pasted\n"
                         "[count]\nsystem = hi-lo\nindices = \"my\u00A0list.csv\"\n"
                         "[run]\ncheckpoint = my\u00A0run\n");
  text("simulate named.ini" + rest);
  EXPECT_EQ(shell("test -s 'my\u00A0run'").status, 0);
}

TEST_F(Input, TextMayBePastedFromAWebPage) {
  write("pasted.ini", "[rules]\ndecks\u00A0=\u00A06\u00A0# six\n");
  EXPECT_EQ(config("pasted.ini")["rules"]["decks"], 6);

  const std::string simulate = "simulate hi-lo --run.sessions 50 --count.indices ";
  write("typed.csv", "play,index\n13 v 2 stand,-1\n12 v 5 stand,-2\n");
  write("pasted.csv", "play,index\n13\u00A0v\u00A02 stand,\u22121\n12 v 5 stand,\u00A0\u20132\n");
  EXPECT_EQ(results(simulate + "pasted.csv"), results(simulate + "typed.csv"));
  write("none.csv", "play,index\n");
  EXPECT_THAT(pitboss(simulate + "none.csv").err, HasSubstr("none.csv: lists no indices"));
}

TEST_F(Input, AQuotedPathMayHoldACommentMark) {
  write("chart #2.csv", test::published_chart_text("2deck_h17"));
  write("game.ini",
        "[rules]\nupcard = shown # it's 'seen'\n[strategy]\nchart = \"chart #2.csv\" # mine\n");
  EXPECT_EQ(config("game.ini")["strategy"]["chart"], "chart #2.csv");
}

TEST_F(Input, TheEchoedConfigRunsAgain) {
  for (const std::string preset : {"textbook", "classroom", "casino --rules.penetration 2/3"}) {
    const auto first =
        json("sweep " + preset + " --run.sessions 10 --run.seed 18446744073709551615");
    std::string ini;
    for (const auto& [section, keys] : first["config"].items()) {
      for (const auto& [key, value] : keys.items()) {
        if (!value.is_null()) ini += fmt::format("{}.{} = {}\n", section, key, value.dump());
      }
    }
    write("again.ini", ini);
    EXPECT_EQ(results("sweep again.ini"), first["results"]);
  }
}

TEST_F(Input, APathIsRelativeToItsConfig) {
  write("tables/my#1.csv", test::published_chart_text("2deck_h17"));
  write("tables/game.ini", "[rules]\nupcard = shown\n[strategy]\nchart = my#1.csv # mine\n");
  EXPECT_EQ(config("tables/game.ini")["strategy"]["chart"], "tables/my#1.csv");
}

TEST_F(Input, FlagsReplaceTheFilesWayOfGivingAStrategy) {
  EXPECT_EQ(config("casino --strategy.hard 15")["strategy"].dump(),
            R"({"chart":null,"hard":15,"soft":17,"total":null})");
  EXPECT_EQ(config("textbook --strategy.chart basic")["strategy"].dump(),
            R"({"chart":"basic","hard":null,"soft":null,"total":null})");
  EXPECT_EQ(results("sweep textbook --strategy.hard '15|16' --run.sessions 1").size(), 2U * 9);
  EXPECT_EQ(results("sweep --run.sessions 1").size(), 90U);
}

TEST_F(Input, AFlagThatEndsARuleEndsWhatDependsOnIt) {
  EXPECT_EQ(config("casino --rules.max-hands 1")["rules"]["double-after-split"], false);
  EXPECT_EQ(config("single-deck --rules.shuffle every-round")["rules"]["penetration"], 0.75);
}

TEST_F(Input, APenetrationFromAScriptCutsAtTheCardThatItMeans) {
  const std::string command = "session casino --session.games 1 --rules.penetration ";
  EXPECT_THAT(text(command + "0.6666666666666666"), HasSubstr("after 208 of"));
  EXPECT_THAT(text(command + "0.3333333333333333"), HasSubstr("after 104 of"));
}

TEST_F(Input, AChartThatIsGivenJoinsTheSweep) {
  EXPECT_EQ(
      results("sweep casino --strategy.chart basic --search.hard 12..13 --run.sessions 1").size(),
      3U);
  expect_refused("sweep casino --strategy.chart gone.csv --search.hard 12..13", {"gone.csv"});
  expect_refused("sweep casino --strategy.chart a.csv --strategy.chart b.csv", {"twice", "|"});
}

TEST_F(Input, FilledRowsAreMentioned) {
  std::string chart = test::published_chart_text("4to8deck_s17");
  chart.erase(chart.find("H4,"), chart.find("H6,") - chart.find("H4,"));
  write("short.csv", chart);
  const std::string command = "simulate casino --strategy.chart short.csv --run.sessions 1";
  EXPECT_EQ(pitboss(command).err, "pitboss: short.csv: Filled in H4 to H5 as hit.\n");
  EXPECT_EQ(pitboss(command + " --quiet").err, "");
}

TEST_F(Input, BadUsageIsRefused) {
  expect_refused("", {"--help"});
  expect_refused("swep", {"did you mean sweep"});
  expect_refused("sweep --rules.deks 2", {"--rules.deks", "--rules.decks"});
  expect_refused("sweep --sessions 2", {"--run.sessions"});
  expect_refused("sweep --rules.dec 2", {"--rules.decks"});
  expect_refused("sweep --trace", {"--trace", "session"});
  expect_refused("sweep textbook casino", {"casino"});
  expect_refused("sweep --run.seed", {"--run.seed"});
  expect_refused("sweep --json --quiet", {"--json"});
  expect_refused("sweep nowhere.ini", {"nowhere.ini", "textbook"});
  expect_refused("simulate --search.hard 15", {"--strategy.hard"});
  expect_refused("solve classroom --remove 5", {"--remove", "infinite"});
  expect_refused("sweep --top 0", {"--top"});
  expect_refused("session --number 0", {"--number"});
}

TEST_F(Input, BadValuesNameTheirKey) {
  for (const std::string setting : {"rules.decks 0",
                                    "rules.decks 9",
                                    "rules.decks 2.5",
                                    "rules.decks ''",
                                    "rules.shuffle never",
                                    "rules.penetration 75",
                                    "rules.penetration 0",
                                    "rules.blackjack-pays 3:0",
                                    "rules.blackjack-pays 1001:1",
                                    "rules.max-hands 5",
                                    "rules.resplit-aces maybe",
                                    "session.games 0",
                                    "session.games 2M",
                                    "session.bet nan",
                                    "session.bet -2",
                                    "session.bet 1,5",
                                    "strategy.hard 22",
                                    "strategy.hard 15,16",
                                    "search.hard 18..12",
                                    "search.soft 13..",
                                    "search.confidence 1",
                                    "run.sessions 0",
                                    "run.sessions -1",
                                    "run.sessions 1e16",
                                    "run.sessions 1e400",
                                    "run.sessions 2x",
                                    "run.seed 18446744073709551616",
                                    "run.threads 0",
                                    "run.backend fast"}) {
    expect_refused("sweep --" + setting, {setting.substr(0, setting.find(' '))});
  }
  expect_refused("sweep --run.sessions 1e15 --session.games 1M", {"run.sessions", "session.games"});
  expect_refused("simulate casino --rules.penetration 0.001", {"rules.penetration", "no round"});
  expect_refused("simulate --strategy.hard '15|16'", {"strategy.hard", "sweep"});
  expect_refused("sweep casino --search.hard 4..21,4..21,4..21,4..21,4..21,4..21,4,4,4,4",
                 {"search.hard", "3.401e+07", "1000000"});
}

TEST_F(Input, BadConfigsNameTheirFileAndLine) {
  const auto refused = [&](const std::string& ini, const std::vector<std::string>& parts) {
    write("bad.ini", ini);
    expect_refused("sweep bad.ini", parts);
  };
  refused("[rules]\n\ndeck = 6\n", {"bad.ini: line 3", "rules.decks"});
  refused("[rules]\nsessions = 6\n", {"line 2", "[run]"});
  refused("[rule]\n", {"line 1", "[rules]"});
  refused("[rules]\r\ndecks = 12\r\n", {"bad.ini: line 2", "rules.decks", "1 to 8"});
  refused("[rules]\ndecks = 1\ndecks = 2\n", {"line 3", "line 2"});
  refused("[rules]\ndecks 6\n", {"line 2", "key = value"});
  refused("decks 6\n[run]\nseed = 2\n", {"line 1", "key = value"});
  refused("deks: 6\n[rules]\n", {"line 1", "rules.decks"});
  refused("hand,2,3,4\nH4,H,H,H\n", {"bad.ini", "no line is a setting"});
  refused(std::string("\xFF\xFE[\0r\0", 6), {"bad.ini", "UTF-8"});
  refused("[strategy]\nchart = gone.csv\n", {"line 2", "gone.csv", "No such file"});
  refused(std::string(2 << 20, '#'), {"bad.ini", "1 MiB"});
}

TEST_F(Input, ContradictionsNameBothKeys) {
  expect_refused("simulate --rules.double-after-split yes --rules.max-hands 4",
                 {"rules.double-after-split", "rules.double "});
  expect_refused("simulate european --rules.resplit-aces yes",
                 {"rules.resplit-aces", "rules.max-hands"});
  expect_refused("simulate --rules.penetration 75%", {"rules.penetration", "rules.shuffle"});
  expect_refused("simulate textbook --rules.penetration 50%",
                 {"rules.penetration", "rules.shuffle"});
  expect_refused("simulate --strategy.chart basic --strategy.hard 15",
                 {"strategy.chart", "strategy.hard"});
}

TEST_F(Input, NothingMayUseAHiddenUpcard) {
  write("chart.csv", test::published_chart_text("2deck_s17"));
  expect_refused("simulate --strategy.chart chart.csv", {"chart.csv", "rules.upcard"});
  expect_refused("simulate classroom --rules.upcard hidden", {"strategy.hard", "rules.upcard"});
  expect_refused("sweep --search.hard 12..13,12,12,12,12,12,12,12,12,12",
                 {"search.hard", "rules.upcard"});
  expect_refused("solve --hand '10 6' --upcard 10", {"--upcard", "hidden"});
}

TEST_F(Input, BadCardsAndActionsAreRefused) {
  expect_refused("replay casino", {"--cards"});
  expect_refused("replay casino --cards 'A 7 X 4'", {"'X'"});
  expect_refused("replay casino --cards 'A 7 K'", {"round 1", "dealer"});
  expect_refused("replay casino --cards 'A 7 K 4 5'", {"round 2", "left over"});
  expect_refused("replay casino --cards 'A 7 K 4' --actions S", {"left over"});
  expect_refused("replay casino --cards 'T 7 9 T' --actions ''", {"no letter", "hard 19"});
  expect_refused("replay casino --cards 'T 7 9 T' --actions P", {"'P'", "not allowed"});
  expect_refused("solve casino --hand '10 10 5' --upcard 2", {"--hand", "bust"});
  expect_refused("solve single-deck --hand 'A A A A' --upcard A", {"--hand", "shoe"});
  expect_refused("solve single-deck --remove '5 5 5 5 5'", {"--remove", "shoe"});
}

TEST_F(Input, AReplayTakesOnlyCardsThatTheShoeHolds) {
  const std::string replay = "replay --rules.decks 1 --strategy.total 17 ";
  const std::string five_aces = "--cards 'A A K K  A A K K  A 7 K 4'";
  expect_refused(replay + five_aces, {"--cards", "card 9 is one A too many", "holds 4"});
  EXPECT_EQ(results(replay + five_aces + " --rules.shuffle every-round").size(), 3U);
  EXPECT_EQ(results(replay + five_aces + " --rules.decks infinite").size(), 3U);
  const std::string cut = replay + five_aces + " --rules.shuffle cut-card --rules.penetration ";
  EXPECT_EQ(results(cut + "8/52").size(), 3U);
  expect_refused(cut + "9/52", {"card 9"});
}

TEST_F(Input, AReplayRunsOnIntoTheNextShoe) {
  // These are the 52 cards of a deck. The dealer, on 12, then draws from the next.
  const std::string replay =
      "replay --rules.decks 1 --strategy.total 4 --cards 'A A K K  A A K K  T 9 T 9  T 9 T 9  T T "
      "T T  "
      "T T T T  8 8 8 8 2  7 7 7 7 3  6 6 6 6 5  5 5 5 4 4 4  4 3 3 3 2 2 2 ";
  EXPECT_EQ(results(replay + "A 7'").size(), 11U);
  expect_refused(replay + "A A A A A'", {"card 57", "began at card 53"});
}

TEST_F(Input, OutputPathsAreCheckedBeforeAnyWork) {
  const std::string endless = "sweep my.ini --run.sessions 1e15 ";
  write("my.ini", "[rules]\ndecks = 1\n");
  expect_refused(endless + "--json missing/r.json", {"--json", "missing/r.json"});
  expect_refused(endless + "--csv .", {"--csv", "folder"});
  expect_refused(endless + "--json r --csv ./r", {"--json", "--csv"});
  expect_refused(endless + "--json - --csv -", {"--json", "--csv"});
  expect_refused(endless + "--json my.ini", {"my.ini", "reads"});
  EXPECT_EQ(shell("ls -A").out, "my.ini\n");
}

TEST_F(Input, AFailedWriteKeepsTheOldFile) {
  write("r.json", "old");
  const test::Outcome outcome = shell(
      "trap '' XFSZ; ulimit -f 8; pitboss sweep textbook --run.sessions 9 --top 1 --json r.json");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("r.json"));
  EXPECT_THAT(outcome.out, HasSubstr("Best:"));
  EXPECT_EQ(read("r.json"), "old");
  EXPECT_EQ(shell("ls -A").out, "r.json\n");
}

TEST_F(Input, OutputGoesThroughLinksAndIntoPipes) {
  write("real.csv", "old");
  shell("ln -s real.csv link.csv; pitboss session --csv link.csv");
  EXPECT_THAT(read("real.csv"), StartsWith("game,rounds,score\n1,"));
  EXPECT_THAT(shell("pitboss session --csv /dev/stdout | cat").out,
              StartsWith("game,rounds,score\n"));
}

TEST_F(Input, OutputToADescriptorKeepsTheLogBehindIt) {
  shell(
      "echo old >log; pitboss session --csv /dev/stdout >>log; pitboss session --csv /dev/stderr "
      "2>>log");
  const std::string csv = pitboss("session --csv -").out;
  EXPECT_EQ(read("log"), "old\n" + csv + csv);
  shell("ln -s new.csv link.csv; pitboss session --csv link.csv");
  EXPECT_EQ(read("new.csv"), csv);
}

TEST_F(Input, NamesStayTextInCsv) {
  write("=1+1,\"x\".csv", test::published_chart_text("4to8deck_s17"));
  const std::string csv =
      pitboss(R"(simulate casino --strategy.chart '=1+1,"x".csv' --run.sessions 1 --csv -)").out;
  EXPECT_THAT(csv, StartsWith("chart,sessions,rounds,mean,mean_se,"));
  EXPECT_THAT(csv, HasSubstr("\n\"'=1+1,\"\"x\"\".csv\",1,"));
}

}  // namespace
}  // namespace pitboss
