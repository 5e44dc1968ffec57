// For the tests of checkpoints and of ranks.
#pragma once

#include <array>
#include <ostream>
#include <string>

#include "tests/support/program.hpp"

namespace pitboss::test {

struct Method {
  const char* name;
  const char* command;      // takes a tenth of a second or so
  bool long_check = false;  // but for its old checkpoint
};

inline std::ostream& operator<<(std::ostream& out, const Method& method) {
  return out << method.name;
}

inline constexpr std::array kMethods = {
    Method{"grid", "sweep textbook --search.hard 14..16 --search.soft 17..19 --run.sessions 60k"},
    Method{"simulate", "simulate casino --run.sessions 60k"},
    Method{"race", "sweep textbook --search.method race --run.sessions 15k"},
    Method{"evolve", "sweep evolve-thresholds --search.generations 4 --run.sessions 20k"},
    Method{"counting", "simulate hi-lo --run.sessions 20k", true},
    Method{"indices",
           "indices hi-lo --run.sessions 60 --session.games 2 --rules.max-hands 1 "
           "--rules.double none --rules.surrender none",
           true},
};

inline constexpr const char* kSmallGrid =
    "sweep textbook --run.sessions 300 --run.checkpoint run.ckpt";
inline constexpr const char* kEndless = "sweep textbook --run.sessions 1e12 --json out.json";

class LongRunTest : public ProgramTest {
 protected:
  nlohmann::json saved(const std::string& file = "out.json") const {
    return nlohmann::json::parse(read(file));
  }
};

}  // namespace pitboss::test
