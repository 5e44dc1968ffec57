// Saved results and web pages.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <boost/algorithm/string/replace.hpp>
#include <filesystem>
#include <sstream>

#include "tests/support/charts.hpp"
#include "tests/support/kept_results.hpp"
#include "tests/support/program.hpp"
#include "tests/support/reference.hpp"

namespace pitboss {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

struct Kind {
  std::string name;
  std::string arguments;
  int plots;
};

const std::vector<Kind> kKinds = {
    {"grid", "sweep textbook --run.sessions 200", 3},
    {"charts", "sweep double-deck --strategy.chart 'basic|mine.csv' --run.sessions 100", 2},
    {"alone", "sweep --strategy.total 17 --run.sessions 1 --search.objective p-ahead", 1},
    {"race", "sweep textbook --search.method race --search.tolerance 5 --run.sessions 2000", 5},
    {"tables", "sweep textbook --rules.decks '1|6' --search.soft 17..18 --run.sessions 100", 4},
    {"simulate", "simulate classroom --run.sessions 500 --session.bet 0.25", 1},
    {"count", "simulate hi-lo --strategy.chart mine.csv --run.sessions 500", 3},
    {"ramp", "ramp count.json --spread 4", 2},
    {"session", "session textbook --number 3 --trace --rules.blackjack-pays 6:5", 1},
    {"replay", "replay casino --cards '4 5 4 T 7 6 5 4 2' --actions PDD", 1},
    {"solve", "solve --rules.upcard shown --hand '10 6' --upcard 9 --dealer --margins --remove 5",
     2},
};

std::string between(const std::string& text, const std::string& before, const std::string& after) {
  const std::size_t start = text.find(before) + before.size();
  return text.substr(start, text.find(after, start) - start);
}

class Report : public test::ProgramTest {
 protected:
  void SetUp() override {
    ProgramTest::SetUp();
    write("mine.csv", test::published_chart_text("4to8deck_s17"));
  }

  std::string make(const Kind& kind) const {
    return text(fmt::format("{1} --json {0}.json --csv {0}.csv --html {0}.html", kind.name,
                            kind.arguments));
  }

  static std::string old_result(const std::string& command) {
    return "'" + test::data_path("results-0.1.0/" + command + ".json").string() + "'";
  }

  // Opens the pages at a phone's width. Gives all that they write to the console, a line each.
  std::vector<std::string> browse(const std::vector<std::string>& names) const {
    std::string frames;
    for (const std::string& name : names) {
      write(name + "-probed.html", fmt::format("{}<script>const page = '{}'; {}</script>",
                                               read(name + ".html"), name, read_probe()));
      frames += fmt::format("<iframe width=380 height=700 src='{}-probed.html'></iframe>", name);
    }
    write("frames.html", frames);
    const test::Outcome outcome = shell(fmt::format(
        "chromium --headless --disable-gpu --disable-quic --no-first-run --disable-sync "
        "--disable-background-networking --disable-component-update --user-data-dir=profile {} "
        "--enable-logging=stderr --dump-dom \"file://$PWD/frames.html\"",
        ::geteuid() == 0 ? "--no-sandbox" : ""));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    std::vector<std::string> messages;
    std::istringstream lines(outcome.err);
    for (std::string line; std::getline(lines, line);) {
      if (line.find(":CONSOLE") != std::string::npos)
        messages.push_back(between(line, "] \"", "\", source"));
    }
    return messages;
  }

  static std::string healthy(const std::string& name, int plots) {
    return fmt::format("{0}: {1} of {1} plots drawn, {1} saved, 0 requests, 0 unsorted, fits", name,
                       plots);
  }

 private:
  std::string read_probe() const {
    return shell("cat '" + test::data_path("probe.js").string() + "'").out;
  }
};

TEST_F(Report, GivesWhatTheCommandGave) {
  for (const Kind& kind : kKinds) {
    SCOPED_TRACE(kind.name);
    const std::string readable = make(kind);
    EXPECT_EQ(text("report " + kind.name + ".json --json j --csv c --html h"), readable);
    EXPECT_EQ(read("j"), read(kind.name + ".json"));
    EXPECT_EQ(read("c"), read(kind.name + ".csv"));
    EXPECT_TRUE(read("h") == read(kind.name + ".html"));
  }
}

TEST_F(Report, ThePagesCommandReproducesItsResult) {
  for (const Kind& kind : kKinds) {
    make(kind);
    std::string command = between(read(kind.name + ".html"), "<code><span>pitboss", "</code>");
    for (const char* tag : {"<span>", "</span>"}) boost::replace_all(command, tag, "");
    EXPECT_EQ(results(command), nlohmann::json::parse(read(kind.name + ".json"))["results"])
        << command;
  }
}

TEST_F(Report, EveryKindOfPageWorksInABrowser) {
  if (shell("command -v chromium").status != 0) GTEST_SKIP() << "Chromium is not installed";
  std::vector<std::string> names;
  std::vector<std::string> expected;
  const auto add = [&](const std::string& name, int plots) {
    names.push_back(name);
    expected.push_back(healthy(name, plots));
  };
  for (const Kind& kind : kKinds) {
    make(kind);
    add(kind.name, kind.plots);
  }
  text("report " + old_result("bench") + " --html bench.html");
  add("bench", 1);
  text("indices hi-lo --session.games 1 --run.sessions 1k --html indices.html");
  add("indices", 1);
  text("sweep evolve-chart --search.budget 20M --html evolve.html");
  add("evolve", 4);
  text("sweep hi-lo --count.system 'hi-lo|ko|none' --run.sessions 100 --html counts.html");
  add("counts", 2);
  const std::string hostile = "<script>console.log(1)<!--{{plots}}\xff.csv";
  write(hostile, read("mine.csv"));
  text("sweep casino --run.sessions 70 --html names.html --strategy.chart 'mine.csv|" + hostile +
       "'");
  add("names", 2);
  EXPECT_THAT(browse(names), testing::UnorderedElementsAreArray(expected));
}

TEST_F(Report, ThePageLeadsWithTheAnswerAndMarksDifferences) {
  EXPECT_THAT(text("report " + old_result("sweep") + " --html -"),
              HasSubstr("<h1>Best: stand on hard 15 and soft"));
  // Basic strategy stands on hard 15 and soft 18, so 17 and 17 differ on hard 15, 16 and soft 17.
  EXPECT_THAT(text("simulate --strategy.total 17 --run.sessions 10 --html -"),
              HasSubstr("differs from basic strategy: 3 cells"));
}

TEST_F(Report, NamesStayText) {
  write("=1+</script><b>.csv", read("mine.csv"));
  text("simulate casino --strategy.chart '=1+</script><b>.csv' --run.sessions 9 --json r.json");
  EXPECT_THAT(text("report r.json --html -"),
              AllOf(HasSubstr("=1+&lt;/script&gt;&lt;b&gt;.csv"), Not(HasSubstr("</script><b>"))));
  EXPECT_THAT(text("report r.json --csv -"), HasSubstr(" '=1+</script>"));
}

TEST_F(Report, OpensTheResultsOfTheFirstRelease) {
  EXPECT_THAT(text("report " + old_result("sweep") + " --top 2"),
              AllOf(HasSubstr("6 candidates"), HasSubstr("4 more"), HasSubstr("by $0.97"),
                    HasSubstr("2 other candidates")));
  EXPECT_THAT(text("report " + old_result("simulate")),
              AllOf(HasSubstr("H11 Dh"), HasSubstr("###")));
  EXPECT_THAT(text("report " + old_result("session")),
              AllOf(HasSubstr("Game 2 Round"), HasSubstr("+$28")));
  EXPECT_THAT(text("report " + old_result("replay")), HasSubstr("4 4 split 7 double 6 = 17"));
  EXPECT_THAT(text("report " + old_result("solve")), HasSubstr("hit -53.4676%"));
  EXPECT_THAT(text("report " + old_result("bench")), HasSubstr("Signature b37b9659"));
}

TEST_F(Report, OpensEveryKeptResultWhole) {
  int opened = 0;
  for (const char* release : {"results-0.1.0", "results-0.2.0"}) {
    for (const auto& file : std::filesystem::directory_iterator(test::data_path(release))) {
      const std::string path = "'" + file.path().string() + "'";
      text("report " + path + " --json copy.json --csv table.csv --html page.html");
      EXPECT_EQ(shell("cmp copy.json " + path).status, 0) << path;
      ++opened;
    }
  }
  EXPECT_EQ(opened, 16);
}

TEST_F(Report, CommandsGiveWhatTheyGaveInRelease020) {
  for (const auto& [name, command] : std::vector<std::pair<std::string, std::string>>{
           {"race",
            "sweep textbook --search.method race --search.hard 14..16 --search.soft 17..19 "
            "--run.sessions 5k"},
           {"tables",
            "sweep textbook --rules.decks '1|6' --search.hard 15 --search.soft 17..18 "
            "--run.sessions 100"},
           {"evolve", "sweep evolve-thresholds --search.generations 3 --run.sessions 500"},
           {"count", "simulate hi-lo --session.games 1 --run.sessions 100"},
           {"indices",
            "indices hi-lo --rules.max-hands 1 --rules.double none --session.games 1 "
            "--run.sessions 500"},
           {"session", "session hi-lo --rules.decks 1 --session.games 1 --number 2 --trace"},
       }) {
    EXPECT_EQ(test::without_reals(results(command)),
              test::without_reals(test::results_of_020(name)))
        << command;
  }
}

TEST_F(Report, NeedsNothingThatTheConfigNames) {
  text("simulate hi-lo --strategy.chart mine.csv --run.sessions 10 --json r.json");
  auto result = nlohmann::ordered_json::parse(read("r.json"));
  result["config"]["strategy"]["chart"] = "gone/chart.csv";
  result["config"]["count"]["indices"] = "gone/indices.csv";
  result["config"]["run"].update({{"backend", "neon"}, {"checkpoint", "gone/save"}, {"future", 1}});
  result["partial"] = true;
  write("r.json", result.dump());
  EXPECT_THAT(text("report r.json --html -"),
              AllOf(HasSubstr("gone/chart.csv"), HasSubstr("cut short")));
}

TEST_F(Report, ReadsAResultHoweverItWasSaved) {
  const std::string readable = text("sweep textbook --run.sessions 10 --json r.json");
  const std::string sorted_and_indented = nlohmann::json::parse(read("r.json")).dump(4);
  write("windows.json",
        "\xEF\xBB\xBF" + boost::replace_all_copy(sorted_and_indented, "\n", "\r\n"));
  EXPECT_EQ(text("report windows.json"), readable);
  EXPECT_EQ(shell("cat r.json | pitboss report -").out, pitboss("report r.json").out);
}

TEST_F(Report, RefusesWhatIsNotAWholeResult) {
  text("sweep textbook --run.sessions 10 --json r.json");
  const std::string whole = read("r.json");
  const auto refuses = [&](const std::string& contents, const std::string& cause) {
    write("bad.json", contents);
    expect_refused("report bad.json --html r.html", {"bad.json", cause});
  };
  const auto with = [&](const char* old, const char* replacement) {
    return boost::replace_first_copy(whole, old, replacement);
  };
  refuses("", "not JSON");
  refuses(read("mine.csv"), "not JSON");
  refuses(whole.substr(0, whole.size() / 2), "damaged");
  refuses("\xFF\xFE{", "UTF-16");
  refuses("[1, 2]", "not a pitboss result");
  refuses(R"({"name": "other"})", "not a pitboss result");
  refuses(std::string(100'000, '['), "nested");
  refuses(with("\"format\": 1", "\"format\": 2"), "upgrade");
  refuses(with("\"sweep\"", "\"play\""), "no command with results");
  refuses(with("\"decks\":2", "\"decks\":99"), "rules.decks");
  refuses(with("\"mean\":", "\"moan\":"), "'mean' not found");
  refuses(with("\"results\": [", "\"results\": [7,"), "not an object");
  refuses(with("\"results\": [", R"("results": [], "other": [)"), "damaged");
  refuses(with(R"("strategy":{"hard":15,"soft":18},"sessions":10)",
               R"("strategy":{"hard":15,"soft":18},"sessions":"x")"),
          "damaged");
  EXPECT_EQ(read("r.html"), "");

  expect_refused("report", {"--json"});
  expect_refused("report gone.json", {"cannot read gone.json"});
  expect_refused("report .", {"cannot read"});
  expect_refused("report r.json --rules.decks 6", {"--rules.decks"});
  expect_refused("report r.json --html ./r.json", {"would replace r.json"});
  EXPECT_EQ(read("r.json"), whole);
}

TEST_F(Report, LargeResultsMakeSmallPages) {
  const std::string ranges = "15..16,15..16,15..16,15..16,15..16,15..16,15..16,17,17,17";
  text(fmt::format(
      "sweep classroom --search.hard {0} --search.soft {0} --run.sessions 2 --html sweep.html",
      ranges));
  EXPECT_LT(read("sweep.html").size(), 700'000U);
  text("session classroom --session.games 20000 --html session.html");
  EXPECT_LT(read("session.html").size(), 700'000U);
}

}  // namespace
}  // namespace pitboss
