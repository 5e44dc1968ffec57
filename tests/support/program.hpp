// Runs the built program as a user would.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>

namespace pitboss::test {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

// Each test has an empty folder of its own, and its commands run there.
class ProgramTest : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  // `command` goes to the shell, with the program on its PATH.
  Outcome shell(const std::string& command) const;
  Outcome pitboss(const std::string& arguments) const { return shell("pitboss " + arguments); }
  // These two expect success. The text has each run of white space made one space.
  std::string text(const std::string& arguments) const;
  nlohmann::json json(const std::string& arguments) const;
  nlohmann::json results(const std::string& arguments) const {
    return json(arguments).at("results");
  }

  // Expects exit status 2, no output, and a message with each of these parts.
  void expect_refused(const std::string& arguments, const std::vector<std::string>& parts) const;

  void write(const std::string& name, const std::string& contents) const;
  std::string read(const std::string& name) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace pitboss::test
