// Reads the tables of tests/data, whose README gives their sources.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "core/game/rules.hpp"

namespace pitboss::test {

std::filesystem::path data_path(const std::string& file);

// One row of a table, by column name.
struct Record {
  std::map<std::string, std::string> fields;

  const std::string& text(const std::string& column) const { return fields.at(column); }
  double number(const std::string& column) const { return std::stod(text(column)); }
  int integer(const std::string& column) const { return std::stoi(text(column)); }
  // The first round of a full shoe with the upcard shown, changed by each column that names a rule.
  Rules rules() const;
};

std::vector<Record> read_table(const std::string& file);

// Whether PITBOSS_LONG_CHECKS is set, as `scripts/test --long` sets it.
bool long_checks();

}  // namespace pitboss::test
