#include "core/game/chart_reader.hpp"

#include <gmock/gmock.h>

#include <boost/algorithm/string.hpp>
#include <map>
#include <random>

#include "core/game/chart_writer.hpp"
#include "core/input_error.hpp"
#include "core/text/lines.hpp"
#include "tests/support/charts.hpp"

namespace pitboss {
namespace {

using boost::replace_all_copy;
using boost::replace_first_copy;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr Rules kCasino = {.doubling = Doubling::any, .max_hands = 4, .surrender = Surrender::late};

std::string clean() { return test::published_chart_text("4to8deck_s17"); }

ChartFile read(const std::string& text, const Rules& rules = kCasino) {
  return parse_chart(text, "my.csv", rules);
}

std::string refusal(const std::string& text, const Rules& rules = kCasino) {
  try {
    read(text, rules);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

// The clean chart with each line, the header too, passed through `change`.
template <class Change>
std::string each_line(Change change) {
  std::string text;
  for (const std::string& line : split_lines(clean(), "")) text += change(line) + "\n";
  return text;
}

std::string without(const std::vector<std::string>& labels) {
  return each_line([&](const std::string& line) {
    return std::ranges::count(labels, line.substr(0, line.find(','))) > 0 ? "" : line;
  });
}

TEST(ChartReader, PutsEachCellInItsPlace) {
  const auto [chart, notes] = read(clean());
  EXPECT_EQ(chart.at(Row::of_total(hard_total(15)), Card::ten), Code::surrender_or_hit);
  EXPECT_EQ(chart.at(Row::of_total(hard_total(15)), Card::ace), Code::hit);
  EXPECT_EQ(chart.at(Row::of_total(soft_total(18)), Card::three), Code::double_or_stand);
  EXPECT_EQ(chart.at(Row::of_pair(Card::four), Card::five), Code::split_or_hit);
  EXPECT_THAT(notes, IsEmpty());
}

TEST(ChartReader, TheWayAFileWasSavedChangesNothing) {
  const auto ace_first = [](const std::string& line) {
    const std::size_t last = line.rfind(',');
    return line.substr(0, last).insert(line.find(','), line.substr(last));
  };
  const auto label_last = [](const std::string& line) {
    return line.substr(line.find(',') + 1) + "," + line.substr(0, line.find(','));
  };
  const auto quote_all = [](const std::string& line) {
    return '"' + replace_all_copy(line, ",", "\",\"") + '"';
  };
  for (const std::string& text : {
           "\uFEFF" + replace_all_copy(clean(), "\n", "\r\n"),
           "sep=;\r" + replace_all_copy(replace_all_copy(clean(), ",", ";"), "\n", "\r"),
           replace_all_copy(clean(), ",", "\t"),
           replace_all_copy(clean(), ",", " , "),
           replace_all_copy(clean(), "\n", ",,\n,,,\n\n"),
           boost::to_lower_copy(clean()),
           "S17\nDealer stands on soft 17,6 decks\n" + clean() +
               "Key,H,Hit,S,Stand\nSource: a book",
           replace_first_copy(clean(), "hand,", ""),
           replace_first_copy(clean(), "10,A", "10.0,11.0"),
           replace_first_copy(replace_first_copy(clean(), "S18", "A,7"), "P8", "8,8"),
           clean() + "16,S,S,S,S,S,H,H,Sr,Sr,Sr\n",
           each_line(ace_first),
           each_line(label_last),
           each_line(quote_all),
           each_line([](const std::string& line) { return ",," + line + ",a remark"; }),
           each_line([](const std::string& line) { return replace_first_copy(line, ",", ",,"); }),
       }) {
    const auto [chart, notes] = read(text);
    EXPECT_EQ(to_csv(chart), clean()) << text;
    EXPECT_THAT(notes, IsEmpty());
  }
}

TEST(ChartReader, ReadsAPrintedCardInSections) {
  const auto [chart, notes] = read(R"(Basic strategy; dealer stands on soft 17
Hard totals
;2;3;4;5;6;7;8;9;T;A
17+;S;S;S;S;S;S;S;S;S;S
16;S;S;S;S;S;H;H;R;R;R
15;S;S;S;S;S;H;H;H;R;H
13-14;S;S;S;S;S;H;H;H;H;H
12;H;H;S;S;S;H;H;H;H;H
11;D;D;D;D;D;D;D;D;D;H
10;D;D;D;D;D;D;D;D;H;H
9;H;D;D;D;D;H;H;H;H;H
8 or less;H;H;H;H;H;H;H;H;H;H
Soft totals;;;
;2;3;4;5;6;7;8;9;T;A
19+;S;S;S;S;S;S;S;S;S;S
18;S;D;D;D;D;S;S;H;H;H
17;H;D;D;D;D;H;H;H;H;H
15-16;H;H;D;D;D;H;H;H;H;H
13-14;H;H;H;D;D;H;H;H;H;H
12;H;H;H;H;D;H;H;H;H;H
Pairs;A;2;3;4;5;6;7;8;9;T
A;P;P;P;P;P;P;P;P;P;P
9;S;P;P;P;P;P;S;P;P;S
8;P;P;P;P;P;P;P;P;P;P
7;H;P;P;P;P;P;P;H;H;H
6;H;P/H;P;P;P;P;H;H;H;H
4;H;H;H;H;P/H;P/H;H;H;H;H
2-3;H;P/H;P/H;P;P;P;P;H;H;H
)");
  EXPECT_EQ(to_csv(chart), clean());
  EXPECT_THAT(notes, ElementsAre("Filled in P5, P10 from the hard totals, never splitting."));
}

TEST(ChartReader, AColumnMayGiveTheKindOfHand) {
  const std::map<char, std::string> kinds = {
      {'h', ""}, {'H', "Hard"}, {'S', "Soft"}, {'P', "Pair"}};
  const std::string text =
      each_line([&](const std::string& line) { return kinds.at(line[0]) + "," + line.substr(1); });
  EXPECT_EQ(to_csv(read(text).chart), clean());
}

TEST(ChartReader, FillsInRowsWithOneReadingAndSaysSo) {
  const auto [chart, notes] =
      read(without({"H4", "H5", "H6", "H7", "H18", "H19", "H20", "H21", "S12", "S20", "S21"}));
  EXPECT_EQ(to_csv(chart), replace_first_copy(clean(), "S12,H,H,H,H,Dh", "S12,H,H,H,H,H"));
  EXPECT_THAT(
      notes, ElementsAre("Filled in H4 to H7, S12 as hit.", "Filled in H18 to H20, S20 as stand."));
  EXPECT_THAT(read(without({"H21", "S21"})).notes, IsEmpty());
}

TEST(ChartReader, TheRulesDecideWhichRowsMatter) {
  EXPECT_THAT(refusal(without({"P8"})), HasSubstr("my.csv: no row for P8,"));
  EXPECT_THAT(read(without({"P8"}), {}).notes, IsEmpty());

  const std::string from_12 = without({"H4", "H5", "H6", "H7", "H8", "H9", "H10", "H11"});
  EXPECT_THAT(refusal(from_12), HasSubstr("no row for H9 to H11,"));
  EXPECT_THAT(read(from_12, {}).notes, ElementsAre("Filled in H4 to H11 as hit."));
}

TEST(ChartReader, RefusesToFillARealChoice) {
  EXPECT_THAT(refusal(without({"H14", "S13"})), HasSubstr("no row for H14, S13,"));
  EXPECT_THAT(refusal(without({"H17", "H18", "H19", "H20", "H21"})), HasSubstr("H17 to H20,"));
  EXPECT_THAT(refusal(without({"S19", "S20", "S21"})), HasSubstr("no row for S19 to S20,"));
  EXPECT_THAT(refusal(replace_first_copy(without({"H4"}), "H5,H", "H5,S")), HasSubstr("for H4,"));
}

TEST(ChartReader, NamesTheLineAndCellOfAFault) {
  const std::vector<std::array<std::string, 3>> faults = {
      {"H9,H,Dh", "H9,H,X", "line 7, cell 3: H9 against 3 is 'X', which is no action"},
      {"H9,H,Dh", "H9,H,", "line 7, cell 3: H9 against 3 is an empty cell"},
      {"H9,H,Dh", "H9,H", "line 7, cell 11: H9 against A is an empty cell"},
      {"H9,H,Dh", "H9,H,H,Dh", "line 7, cell 12: 'H' is under no upcard"},
      {"H9,H,Dh", "H9,H,P", "line 7, cell 3: H9 against 3 is 'P', but only a pair"},
      {"H9,", "H8,", "line 7, cell 3: H8 against 3 is Dh here but H at line 6, cell 3"},
      {"P8,P", "P8,R", "line 36, cell 2: P8 against 2 is 'R', which does not say"},
      {"P8,", "s8,", "line 36, cell 1: 's8' is no soft total"},
      {"H4,", "Hrad 4,", "line 2, cell 1: 'Hrad 4' names no hand"},
      {"H4,", "\"H4,", "line 2, cell 1: '\"H4' names no hand"},
      {"H4,", ",", "line 2, cell 1: an empty cell names no hand"},
      {"H4,H,H,H,H,H,H,H,H,H,H", "H4;H;H;H;H;H;H;H;H;H;H", "line 2, cell 1: 'H4;H;"},
      {"hand,", "H4,H,H\nhand,", "line 1, cell 1: this row comes before the header"},
      {"9,10,A", "9,10", "line 1: no column for upcard A"},
      {"9,10,A", "9,10,A,2", "line 1, cell 12: a second column for upcard 2"},
  };
  for (const auto& [right, wrong, message] : faults) {
    EXPECT_THAT(refusal(replace_first_copy(clean(), right, wrong)),
                HasSubstr("my.csv: " + message));
  }
}

TEST(ChartReader, CourtCardsMustAgreeWithTheTen) {
  const std::string header = "hand,2,3,4,5,6,7,8,9,10,J,Q,K,A\n";
  EXPECT_EQ(to_csv(read(clean() + header + "15,S,S,S,S,S,H,H,H,R,R,R,R,H").chart), clean());
  EXPECT_THAT(refusal(header + "15,S,S,S,S,S,H,H,H,R,R,H,R,H"),
              HasSubstr("line 2, cell 12: H15 against 10 is H here but Rh at line 2, cell 11"));
}

TEST(ChartReader, SaysWhyTextIsNoChart) {
  EXPECT_THAT(refusal(""), HasSubstr("my.csv: no header line names the dealer's upcards;"));
  EXPECT_THAT(refusal("12,1,1,0,0,0,1,1,1,1,1"), HasSubstr("the actions are digits"));
  EXPECT_THAT(refusal("H;H;S;S;S;H;H;H;H;H"), HasSubstr("the rows have no labels"));
  EXPECT_THAT(refusal(clean() + "Surrender 15,,,,,,,,,R,\n"), HasSubstr("names no hand"));
  for (const std::string label : {"Hard 22", "H22", "22 hard", "soft 88"}) {
    EXPECT_THAT(refusal(clean() + label + ",S,S,S,S,S,S,S,S,S,S\n"), HasSubstr("another kind"));
  }
}

TEST(ChartReader, ReadsBackAnyChartThatWasWritten) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 20; ++trial) {
    Chart chart;
    for (const Row row : kRows) {
      for (const Card upcard : kCards) {
        const auto code = static_cast<Code>(random() % kCodes);
        chart.at(row, upcard) = row.is_pair() || !only_for_pairs(code) ? code : Code::hit;
      }
    }
    EXPECT_EQ(read(to_csv(chart)).chart, chart) << to_csv(chart);
  }
}

}  // namespace
}  // namespace pitboss
