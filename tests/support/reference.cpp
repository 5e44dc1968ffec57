#include "tests/support/reference.hpp"

#include <boost/tokenizer.hpp>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <stdexcept>

namespace pitboss::test {
namespace {

std::vector<std::string> split(const std::string& line) {
  const boost::tokenizer<boost::escaped_list_separator<char>> fields(line);
  return {fields.begin(), fields.end()};
}

}  // namespace

std::filesystem::path data_path(const std::string& file) {
  const char* moved = std::getenv("PITBOSS_TEST_DATA");
  return std::filesystem::path(moved != nullptr ? moved : PITBOSS_TEST_DATA) / file;
}

Rules Record::rules() const {
  const auto is = [this](const std::string& column, const std::string& value) {
    return fields.contains(column) && text(column) == value;
  };
  Rules rules{.shuffle = Shuffle::every_round, .upcard = Upcard::shown};
  rules.decks = is("decks", "inf") ? kInfiniteDecks : integer("decks");
  if (is("soft17", "H17")) rules.soft17 = Soft17::hit;
  if (is("double", "any")) rules.doubling = Doubling::any;
  if (is("double", "9-11")) rules.doubling = Doubling::nine_to_eleven;
  if (is("double", "10-11")) rules.doubling = Doubling::ten_to_eleven;
  if (is("late_surrender", "1")) rules.surrender = Surrender::late;
  if (is("hole_card", "none_lose_all")) rules.hole_card = HoleCard::none;
  if (is("blackjack_pays", "1.2")) rules.blackjack_pays = {6, 5};
  if (fields.contains("max_hands")) rules.max_hands = integer("max_hands");
  rules.double_after_split = is("das", "1");
  rules.resplit_aces = is("resplit_aces", "1");
  rules.hit_split_aces = is("hit_split_aces", "1");
  return rules;
}

std::vector<Record> read_table(const std::string& file) {
  std::ifstream in(data_path(file));
  std::string line;
  std::getline(in, line);
  const std::vector<std::string> columns = split(line);
  std::vector<Record> records;
  while (std::getline(in, line)) {
    const std::vector<std::string> fields = split(line);
    Record& record = records.emplace_back();
    for (std::size_t i = 0; i < columns.size(); ++i) record.fields[columns[i]] = fields.at(i);
  }
  if (records.empty()) throw std::runtime_error("no rows in " + file);
  return records;
}

bool long_checks() { return std::getenv("PITBOSS_LONG_CHECKS") != nullptr; }

}  // namespace pitboss::test
