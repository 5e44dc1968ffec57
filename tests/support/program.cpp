#include "tests/support/program.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace pitboss::test {

namespace fs = std::filesystem;

void ProgramTest::SetUp() {
  std::string name = (fs::temp_directory_path() / "pitboss-test-XXXXXX").string();
  ASSERT_NE(::mkdtemp(name.data()), nullptr);
  folder_ = fs::path(name) / "work";
  fs::create_directory(folder_);
}

void ProgramTest::TearDown() { fs::remove_all(folder_.parent_path()); }

Outcome ProgramTest::shell(const std::string& command) const {
  const fs::path programs = fs::read_symlink("/proc/self/exe").parent_path();
  const std::string line =
      fmt::format("cd '{}' && PATH='{}':$PATH && ({}) >../out 2>../err </dev/null",
                  folder_.string(), programs.string(), command);
  const int status = std::system(line.c_str());
  return {WEXITSTATUS(status), read("../out"), read("../err")};
}

std::string ProgramTest::text(const std::string& arguments) const {
  const Outcome outcome = pitboss(arguments);
  EXPECT_EQ(outcome.status, 0) << arguments << ": " << outcome.err;
  std::istringstream words(outcome.out);
  std::string joined;
  for (std::string word; words >> word;) joined += word + ' ';
  return joined;
}

nlohmann::json ProgramTest::json(const std::string& arguments) const {
  const Outcome outcome = pitboss(arguments + " --json -");
  EXPECT_EQ(outcome.status, 0) << arguments << ": " << outcome.err;
  return nlohmann::json::parse(outcome.out);
}

void ProgramTest::expect_refused(const std::string& arguments,
                                 const std::vector<std::string>& parts) const {
  const Outcome outcome = pitboss(arguments);
  EXPECT_EQ(outcome.status, 2) << arguments;
  EXPECT_EQ(outcome.out, "") << arguments;
  for (const std::string& part : parts)
    EXPECT_THAT(outcome.err, testing::HasSubstr(part)) << arguments;
}

void ProgramTest::write(const std::string& name, const std::string& contents) const {
  fs::create_directories((folder_ / name).parent_path());
  std::ofstream(folder_ / name, std::ios::binary) << contents;
}

std::string ProgramTest::read(const std::string& name) const {
  std::ostringstream contents;
  contents << std::ifstream(folder_ / name, std::ios::binary).rdbuf();
  return contents.str();
}

}  // namespace pitboss::test
