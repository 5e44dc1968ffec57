#include <fmt/format.h>
#include <gmock/gmock.h>
#include <poll.h>
#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <filesystem>

#include "tests/support/program.hpp"

namespace pitboss {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// The program in a pseudo-terminal.
class Terminal {
 public:
  explicit Terminal(const std::string& arguments) {
    const auto program = std::filesystem::read_symlink("/proc/self/exe").parent_path() / "pitboss";
    const std::string command = fmt::format("NO_COLOR=1 exec '{}' {}", program.string(), arguments);
    child_ = ::forkpty(&screen_, nullptr, nullptr, nullptr);
    if (child_ == 0) ::_exit(::execl("/bin/sh", "sh", "-c", command.c_str(), nullptr));
  }
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal() { ::close(screen_); }

  // Gives what appears up to the next prompt, or the end.
  std::string press(std::string_view keys) const {
    constexpr int kPatienceMs = 60'000;
    EXPECT_EQ(::write(screen_, keys.data(), keys.size()), std::ssize(keys));
    std::string shown;
    pollfd screen{.fd = screen_, .events = POLLIN, .revents = 0};
    while (!shown.ends_with(": ") && ::poll(&screen, 1, kPatienceMs) > 0) {
      std::array<char, 4096> bytes{};
      const ssize_t count = ::read(screen_, bytes.data(), bytes.size());
      if (count <= 0) break;
      shown.append(bytes.data(), count);
    }
    return shown;
  }

  int exit_status() const {
    int status = 0;
    ::waitpid(child_, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  bool echoes_lines() const {
    termios mode{};
    return ::tcgetattr(screen_, &mode) == 0 && (mode.c_lflag & ECHO) != 0 &&
           (mode.c_lflag & ICANON) != 0;
  }

 private:
  int screen_ = -1;
  pid_t child_ = -1;
};

class Play : public test::ProgramTest {
 protected:
  std::string piped(const std::string& input, const std::string& arguments) const {
    write("input", input);
    return text("play " + arguments + " <input");
  }
};

// Seed 25 deals 3,3 against a 3, then 10 8, 3, and K 8 to the dealer.
TEST_F(Play, ASplitADoubleAndBadInputInATerminal) {
  const Terminal terminal("play casino --run.seed 25");
  EXPECT_THAT(terminal.press(""), AllOf(HasSubstr("Seed 25"), HasSubstr("You have $1000")));
  EXPECT_FALSE(terminal.echoes_lines());
  EXPECT_THAT(terminal.press("1001\n"), HasSubstr("cannot bet more than your $1000"));
  EXPECT_THAT(terminal.press("-5\n"), HasSubstr("above zero"));
  EXPECT_THAT(terminal.press("19\x7f"
                             "0\n"),
              AllOf(HasSubstr("3♦ ??"), HasSubstr("3♥ 3♥  (6)"), HasSubstr("s[p]lit")));
  // An arrow key sends a D.
  EXPECT_THAT(terminal.press("\033[Dx"), HasSubstr("Press one of the keys"));
  EXPECT_THAT(terminal.press("p"),
              AllOf(HasSubstr("Hand 1  3♥ 10♥  (13) <"), Not(HasSubstr("su[r]"))));
  EXPECT_THAT(terminal.press("r"), HasSubstr("Press one of the keys"));
  EXPECT_THAT(terminal.press("D"), AllOf(HasSubstr("Better to stand"), HasSubstr("(21) doubled")));
  EXPECT_THAT(terminal.press("s\n"), AllOf(HasSubstr("You lose $10."), HasSubstr("You have $990")));
  EXPECT_THAT(terminal.press("?"), HasSubstr("Type an amount"));
  std::string last = terminal.press("\x03");
  if (last.ends_with(": ")) last += terminal.press("");
  EXPECT_THAT(last,
              AllOf(HasSubstr("$990 after 1 round: -$10"), HasSubstr("hard 13 against 3  double")));
  EXPECT_EQ(terminal.exit_status(), 0);
  EXPECT_TRUE(terminal.echoes_lines());
}

TEST_F(Play, WhatCannotBePaidIsAskedAgain) {
  EXPECT_THAT(piped("10\r\nsplit d\r\nstand\n", "casino --run.seed 25 --bankroll 25"),
              AllOf(HasSubstr("to double takes $10 more"), HasSubstr("called off"),
                    HasSubstr("leave with $25")));
  EXPECT_THAT(piped("10 p h h", "casino --run.seed 25 --bankroll 10"),
              AllOf(HasSubstr("to split takes $10 more"), HasSubstr("bankroll is gone")));
}

TEST_F(Play, TheFirstHintIsTheSolversAndShowsWhenAsked) {
  const auto actions = results("solve casino --hand '3 3' --upcard 3")[0]["actions"];
  const std::string hint =
      fmt::format("split {:+.2f}%, hit {:+.2f}%", 100 * actions["split"].get<double>(),
                  100 * actions["hit"].get<double>());
  const std::string table = "casino --run.seed 25 --hints ";
  EXPECT_THAT(piped("\n", table + "on"), HasSubstr(hint));
  EXPECT_THAT(piped("\np", table + "mistakes"), Not(HasSubstr("%")));
  EXPECT_THAT(piped("100 s", table + "mistakes"), HasSubstr(hint));
  EXPECT_THAT(piped("\n?", table + "off"), HasSubstr(hint));
  const double cost = 100 * (actions["split"].get<double>() - actions["stand"].get<double>());
  EXPECT_THAT(piped("100 s", table + "off"),
              AllOf(Not(HasSubstr("%")), Not(HasSubstr("Better to")),
                    HasSubstr(fmt::format("1 mistake in 1 decision, at an expected cost of ${:.2f}",
                                          cost))));
}

// "s" and "n" answer every question but the bet, and there they are only asked again.
TEST_F(Play, DealsTheCardsOfSessionThroughEveryShuffle) {
  for (const std::string rules : {"--rules.decks 1", "european --rules.decks 1"}) {
    const std::string config = rules + " --run.seed 4 --session.games 3";
    int rounds = 0;
    double score = 0;
    for (const auto& game : results("session " + config + " --strategy.total 4")) {
      rounds += game["rounds"].get<int>();
      score += game["score"].get<double>();
    }
    std::string input;
    for (int round = 0; round <= rounds; ++round) input += "2 n s\n";
    EXPECT_THAT(piped(input, config),
                HasSubstr(fmt::format("Round {}. You have ${:g}.", rounds + 1, 1000 + score)));
  }
}

TEST_F(Play, HidesWhatTheRulesHide) {
  EXPECT_THAT(piped("\n", "textbook --run.seed 1"), HasSubstr("Dealer ?? ?? You"));
  // Of 3, 3 and the upcard 3, with the hole card, a king, not yet counted.
  EXPECT_THAT(piped("\nc", "hi-lo --run.seed 25"),
              HasSubstr("running +3, true +0, with 309 cards unseen"));
}

TEST_F(Play, TheSeedIsRandomUnlessGiven) {
  EXPECT_NE(piped("", "classroom"), piped("", "classroom"));
  EXPECT_EQ(piped("\n", "classroom --run.seed 1"), piped("\n", "classroom --run.seed 1"));
  expect_refused("play --bankroll 0", {"--bankroll"});
  expect_refused("play --hints loud", {"on, mistakes, off"});
  expect_refused("play --json r.json", {"no result"});
}

}  // namespace
}  // namespace pitboss
