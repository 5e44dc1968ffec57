#include "core/game/chart_spelling.hpp"

#include <gtest/gtest.h>

#include <map>

namespace pitboss {
namespace {

// The spellings of each meaning.
using Table = std::map<std::string, std::vector<std::string>>;

std::string meaning(const std::string& text, HandKind section) {
  const std::optional<Label> label = parse_label(text, section);
  if (!label) return "unknown";
  if (!label->doubt.empty()) return "ambiguous";
  std::string rows;
  for (const Row row : label->rows) rows.append(rows.empty() ? "" : " ").append(name(row));
  return rows;
}

void expect_labels(HandKind section, const Table& table) {
  for (const auto& [rows, spellings] : table) {
    for (const std::string& text : spellings) EXPECT_EQ(meaning(text, section), rows) << text;
  }
}

void expect_codes(Row row, const Table& table) {
  for (const auto& [expected, spellings] : table) {
    for (const std::string& text : spellings) {
      const std::optional<Code> code = parse_code(text, row);
      EXPECT_EQ(code ? name(*code) : "unknown", expected) << text << " in " << name(row);
    }
  }
}

TEST(ChartSpelling, SingleHands) {
  expect_labels(HandKind::hard,
                {{"H16", {"H16", "h16", "16", "16.0", "Hard 16", "hard_16", "16 hard", "16h"}},
                 {"H11", {"11"}},
                 {"H20", {"20", "20.00"}},
                 {"H21", {"21"}},
                 {"", {"2", "3"}},
                 {"S18",
                  {"S18", "soft 18", "a18", "18s", "A7", "A,7", "A, 7", "A-7", "A:7", "7,A",
                   "Ace 7", "Soft A,7"}},
                 {"S21", {"A10", "A,T", "AK"}},
                 {"P2", {"22", "2-2"}},
                 {"P8", {"P8", "88", "8,8", "8-8", "8/8", "8s", "Pair 8", "Pair of 8's", "[8, 8]"}},
                 {"P10", {"P10", "1010", "T,T", "TT", "10-10", "K,Q", "tens"}},
                 {"PA", {"PA", "AA", "A-A", "1111", "11-11", "Aces", "ace, ace", "P11"}}});
}

TEST(ChartSpelling, Ranges) {
  expect_labels(
      HandKind::hard,
      {{"H19 H20 H21",
        {"19+", "Hard 19+", ">=19", ">18", "≥19", "19 or more", "19 and up", "19-21", "21-19"}},
       {"H4 H5 H6", {"6 or less", "<=6", "≤ 6", "<7", "6-", "2-6"}},
       {"H5 H6 H7 H8", {"5-8", "5–8", "5 to 8", "H5-H8"}},
       {"S13 S14", {"A2-A3", "A,2 - A,3", "Soft 13-14"}},
       {"S20 S21", {"A9+", "soft 20 or more"}},
       {"P2 P3", {"2,2-3,3", "P2-P3"}}});
}

TEST(ChartSpelling, ASectionSaysWhatABareNumberIs) {
  expect_labels(HandKind::soft, {{"S18", {"18", "A7"}}, {"H18", {"H18"}}, {"ambiguous", {"7"}}});
  expect_labels(
      HandKind::pair,
      {{"P8", {"8", "88"}}, {"PA", {"A", "11"}}, {"S18", {"A,7"}}, {"ambiguous", {"16"}}});
}

TEST(ChartSpelling, DoubtfulLabelsHaveNoMeaning) {
  expect_labels(HandKind::hard,
                {{"ambiguous", {"s8", "soft 7", "A11", "A1", "10,6", "10-6", "23", "Pair 16"}},
                 {"unknown",
                  {"", "H", "A", "1", "Hl6", "16.5", "8-May", "S8+", "88+", "H5-S13",
                   "99999999999999", "6 decks"}}});
}

TEST(ChartSpelling, Codes) {
  expect_codes(Row::of_total(hard_total(16)),
               {{"S", {"s", "Stand", "STAY"}},
                {"H", {"h", "Hit"}},
                {"Dh", {"DH", "D", "D/H", "Double", "double down/hit", "double or hit"}},
                {"Ds", {"ds", "D/S", "double down/stand"}},
                {"P", {"p", "SP", "Split"}},
                {"Ph", {"PH", "P/H"}},
                {"Rh", {"R", "Sr", "SUR", "Surrender", "Uh", "R/H"}},
                {"Rs", {"Us", "surrender else stand"}},
                {"Rp", {"Usp", "surrender/split"}},
                {"unknown", {"", "X", "0", "1", "Y", "H/S", "S/P", "H*", "or"}}});
}

TEST(ChartSpelling, TheRowCompletesABareDoubleOrSurrender) {
  expect_codes(Row::of_total(soft_total(17)), {{"Dh", {"D"}}, {"Rh", {"R"}}});
  expect_codes(Row::of_total(soft_total(18)), {{"Ds", {"D"}}, {"Dh", {"Dh"}}});
  expect_codes(Row::of_total(hard_total(17)), {{"Rs", {"R"}}});
  expect_codes(Row::of_pair(Card::five), {{"Dh", {"D"}}});
  expect_codes(Row::of_pair(Card::eight), {{"unknown", {"R"}}});
}

TEST(ChartSpelling, Upcards) {
  for (const char* text : {"10", "10.0", "T", "j", "Queen", "10/J/Q/K", "Dealer 10"}) {
    EXPECT_EQ(parse_upcard(text), Card::ten) << text;
  }
  for (const char* text : {"A", "ace", "11", "1"}) EXPECT_EQ(parse_upcard(text), Card::ace) << text;
  for (const char* text : {"", "hand", "Type", "0", "12", "2-6"}) {
    EXPECT_EQ(parse_upcard(text), std::nullopt) << text;
  }
}

TEST(ChartSpelling, ATitleIsNoHeading) {
  EXPECT_EQ(parse_heading("HARD"), HandKind::hard);
  EXPECT_EQ(parse_heading("Soft totals (an ace is 11)"), HandKind::soft);
  EXPECT_EQ(parse_heading("Pair splitting:"), HandKind::pair);
  for (const char* text : {"Dealer hits soft 17", "Soft 18", "Hard/Soft", "split", "Player"}) {
    EXPECT_EQ(parse_heading(text), std::nullopt) << text;
  }
}

}  // namespace
}  // namespace pitboss
