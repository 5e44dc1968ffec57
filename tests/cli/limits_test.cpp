// The limits that docs/usage.md states, and damaged files of the kinds that scripts/fuzz makes.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <functional>

#include "search/checksum.hpp"
#include "search/packing.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/long_runs.hpp"
#include "tests/support/program.hpp"
#include "tests/support/reference.hpp"

namespace pitboss {
namespace {

using testing::HasSubstr;

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int time = 0; time < times; ++time) all += text;
  return all;
}

// "1|2|3", or with another pattern for each number.
std::string numbered(int count, const std::string& pattern = "{}", const std::string& gap = "|") {
  std::string all;
  for (int number = 1; number <= count; ++number) {
    all += (number > 1 ? gap : "") + fmt::format(fmt::runtime(pattern), number);
  }
  return all;
}

using Limits = test::ProgramTest;

TEST_F(Limits, ValuesAreTakenAtTheLimitAndRefusedPastIt) {
  struct Limit {
    std::string key;
    std::string at;
    std::string past;
  };
  const std::vector<Limit> limits = {
      {"rules.decks", "8", "9"},
      {"rules.max-hands", "4", "5"},
      {"rules.blackjack-pays", "1000:999", "1001:1000"},
      {"session.games", "1000000", "1000001"},
      {"session.bet", "1e9", "1000000001"},
      {"run.sessions", "1e15", "1000000000000001"},
      {"search.budget", "1e18", "1000000000000000001"},
      {"search.population", "1024", "1025"},
      {"search.generations", "100000", "100001"},
      {"search.level", "4", "5"},
      {"count.system", "12,0,0,0,0,0,0,0,0,-12", "13,0,0,0,0,0,0,0,0,-13"},
      {"count.bankroll", "1e15", "2e15"},
      {"count.spread", "1000", "1001"},
      {"count.ramp", "-10000:1,31:1000", "-10001:1"},
      {"count.ramp", "31:2", "32:2"},
      {"count.ramp", "1:1000", "1:1001"}};
  for (const auto& [key, at, past] : limits) {
    const std::string command =
        "replay hi-lo --strategy.total 17 --count.indices none --cards 'A 7 K 4' --" + key;
    EXPECT_EQ(results(fmt::format("{} {}", command, at)).size(), 1U) << key;
    expect_refused(fmt::format("{} {}", command, past), {key});
  }
  expect_refused("simulate --run.threads 4097", {"run.threads", "4096"});
  expect_refused("simulate hi-lo --count.system ko --count.start 1001", {"count.start", "1000"});
  expect_refused("session --session.games 10001 --trace", {"--trace"});
  expect_refused("sweep --top 2e15", {"--top"});
  expect_refused(
      "simulate hi-lo --count.ramp 1:1000 --rules.blackjack-pays 1000:1 --session.games 1M "
      "--run.sessions 1e12",
      {"count.ramp", "past the limit"});
}

TEST_F(Limits, LongListsAreRefused) {
  const auto refused = [&](const std::string& ini, const std::vector<std::string>& parts) {
    write("big.ini", "rules.shuffle = cut-card\nrules.upcard = shown\n" + ini);
    expect_refused("sweep big.ini", parts);
  };
  refused("session.games = " + numbered(1001), {"line 3", "1001 alternatives", "1000"});
  refused("count.system = hi-lo\ncount.ramp = " + numbered(1001, "1:{}"), {"count.ramp", "1000"});
  refused("count.system = hi-lo|ko\ncount.ramp = " + numbered(501, "1:{}"), {"count.ramp", "1000"});
  refused("count.system = hi-lo\ncount.ramp = " + numbered(1000, "1:{}") +
              "\nsearch.hard = 15|16\nsession.games = " + numbered(501),
          {"501 tables", "1000000"});
  refused("count.system = hi-lo\nsearch.hard = 4..21\nsearch.soft = 4..21\ncount.ramp = " +
              numbered(31, "1:{}"),
          {"10044", "10000"});
  refused("session.games = " + numbered(1000) + "\nsearch.hard = 15" + repeated("|15", 100'000),
          {"1000 tables", "256 MiB"});
}

TEST_F(Limits, AFileMayFillItsMebibyteWithOneLine) {
  const std::string setting = "\nrules.decks = 3";
  const std::string full = std::string((1 << 20) - setting.size(), '#') + setting;
  const std::string replay = "replay full.ini --cards 'A 7 K 4'";
  write("full.ini", full);
  EXPECT_EQ(json(replay)["config"]["rules"]["decks"], 3);
  write("full.ini", full + "\n");
  expect_refused(replay, {"full.ini", "1 MiB"});
  expect_refused("simulate casino --strategy.chart /dev/zero", {"strategy.chart", "1 MiB"});
  expect_refused("simulate hi-lo --count.indices /dev/zero", {"count.indices", "1 MiB"});
}

TEST_F(Limits, AChartHas256Columns) {
  const auto widened = [](int more) {
    return boost::replace_first_copy(test::published_chart_text("2deck_s17"), ",A",
                                     ",A" + repeated(",note", more));
  };
  const std::string replay = "replay casino --cards 'A 7 K 4' --strategy.chart wide.csv";
  write("wide.csv", widened(245));
  EXPECT_EQ(results(replay).size(), 1U);
  write("wide.csv", widened(246));
  expect_refused(replay, {"wide.csv: line 1", "256 columns"});
}

TEST_F(Limits, AReplayHasFiftyThousandCards) {
  write("cards", repeated("T 9 T 9 ", 12'500));
  const std::string replay = "replay --rules.decks infinite --strategy.total 17 --cards ";
  EXPECT_EQ(shell("pitboss " + replay + R"-("$(cat cards)" --csv - | wc -l)-").out, "12501\n");
  expect_refused(replay + R"("$(cat cards) T")", {"--cards", "50001", "50000"});
}

TEST_F(Limits, OtherJsonIsRefusedBeforeItIsHeld) {
  const auto refused = [&](const std::string& contents, const std::string& cause) {
    write("other.json", contents);
    expect_refused("report other.json", {"other.json", cause});
  };
  refused(repeated("[", 32) + repeated("]", 32), "is not a pitboss result;");
  refused(repeated("[", 33) + repeated("]", 33), "32 levels");
  refused("{" + numbered(1001, R"("{}":0)", ",") + "}", "1000 keys");
  refused(R"({"results":[{}],"results":[]})", "two lists");
  // A careless parser takes a time in the square of this list's length.
  refused("[" + repeated("{},", 200'000) + "{}]", "is not a pitboss result;");
  shell("truncate -s 5G other.json");
  expect_refused("report other.json", {"other.json", "4 GiB"});
}

class Damage : public test::ProgramTest {
 protected:
  std::string data(const std::string& name) const { return read(test::data_path(name).string()); }

  // Changes the body of a released checkpoint, gives it a true checksum, and expects a refusal.
  void expect_unsound(const std::string& name,
                      const std::function<void(std::string&)>& change) const {
    constexpr std::size_t kHeaderSize = 55;
    std::string body = data("checkpoints/" + name + ".ckpt").substr(kHeaderSize);
    change(body);
    const std::string command =
        std::ranges::find(test::kMethods, name, &test::Method::name)->command;
    Checksum checksum;
    checksum.add(body);
    write("run.ckpt", fmt::format("pitboss checkpoint 1\n{:016} {:016x}\n{}", body.size(),
                                  checksum.value(), body));
    expect_refused(command + " --run.checkpoint run.ckpt --dry-run",
                   {"run.ckpt", "does not hold this search's state"});
  }
};

TEST_F(Damage, ACheckpointWithATrueChecksumIsStillChecked) {
  // After a byte for the byte order come the number of facts, and the first: "the command",
  // "sweep", false.
  constexpr std::size_t kTopOfFacts = 6;
  constexpr std::size_t kTopOfName = 14;
  constexpr std::size_t kFlag = 41;
  for (const std::size_t at : {kTopOfFacts, kTopOfName, kFlag}) {
    expect_unsound("grid", [at](std::string& body) { body.at(at) = 2; });
  }
  // A race ends with a step of 29 bytes, whose phase is first; indices with the number answered.
  expect_unsound("race", [](std::string& body) { body.at(body.size() - 29) = 9; });
  expect_unsound("indices", [](std::string& body) { body.back() = 1; });
}

TEST_F(Damage, AResultsCountsMustBeWholeAndInRange) {
  for (const auto& [command, field, value] : std::vector<std::array<std::string, 3>>{
           {"report", "/run/threads", "1e308"},
           {"report", "/run/rounds", "-1"},
           {"report", "/results/0/sessions", "2.5"},
           {"report", "/results/0/by_count/0/count", "4294967296"},
           {"ramp", "/count_table/1/count", "-32"},
           {"ramp --html page.html", "/results/0/strategy/hard", "null"}}) {
    nlohmann::json result = nlohmann::json::parse(data("results-0.2.0/count.json"));
    result[nlohmann::json::json_pointer(field)] = nlohmann::json::parse(value);
    if (field.ends_with("hard")) result["results"][0]["strategy"].erase("rows");
    write("bad.json", result.dump());
    expect_refused(command + " bad.json", {"bad.json", "is damaged"});
  }
}

TEST_F(Damage, ANegativeErrorIsShownToItsUsualDecimals) {
  nlohmann::json result = nlohmann::json::parse(data("results-0.2.0/race.json"));
  result["lead"] = {{"by", 0.123456}, {"by_se", -0.001}, {"ties", 0}};
  write("odd.json", result.dump());
  EXPECT_THAT(text("report odd.json"), HasSubstr("by $0.1235 "));
}

TEST_F(Damage, AResultsOwnFieldsStayTextInCsv) {
  write("odd.json", boost::replace_first_copy(data("results-0.1.0/replay.json"), R"("net":)",
                                              R"("=a,b":["=1"],"net":)"));
  EXPECT_THAT(text("report odd.json --csv -"),
              testing::AllOf(HasSubstr(R"(,"'=a,b",net)"), HasSubstr(",'=1,")));
}

TEST_F(Damage, ASavedRoundMayHoldMoreOfACardThanOneShoe) {
  text("replay --rules.decks 8 --strategy.total 17 --cards 'A T A T A A A A A' --json eight.json");
  write("one.json", boost::replace_first_copy(read("eight.json"), R"("decks":8)", R"("decks":1)"));
  EXPECT_THAT(text("report one.json"), testing::AllOf(HasSubstr("1 deck"), HasSubstr("soft 17")));
}

TEST_F(Damage, ASavedGameMayHaveAnEmptyTrace) {
  text("session textbook --session.games 1 --trace --json traced.json");
  auto saved = nlohmann::ordered_json::parse(read("traced.json"));
  saved.at("results").at(0).at("trace").clear();
  write("emptied.json", saved.dump());
  text("report emptied.json --html page.html");
  EXPECT_THAT(read("page.html"), HasSubstr(R"(<table class="rows"><tbody></tbody></table>)"));
}

TEST(Tallies, ThatNoPlayCouldGiveAreRefused) {
  using Sum = Tally::Batches;
  Tally sound;
  sound.batches.add_session(0, -6, 20);
  EXPECT_TRUE(unpack_checked(pack({&sound, 1}), 1).front() == sound);
  const std::vector<std::pair<Sum::Sum, Int128>> faults = {{Sum::sessions, 0},
                                                           {Sum::sessions, -1},
                                                           {Sum::ahead, 2},
                                                           {Sum::score, 7},
                                                           {Sum::rounds, 0},
                                                           {Sum::score_by_rounds, 121},
                                                           {Sum::score_squared, Int128{1} << 126}};
  for (const auto& [sum, value] : faults) {
    Tally tally = sound;
    tally.batches.sums.at(sum)[0] = value;
    EXPECT_THROW(unpack_checked(pack({&tally, 1}), 1), std::invalid_argument) << sum;
  }
}

}  // namespace
}  // namespace pitboss
