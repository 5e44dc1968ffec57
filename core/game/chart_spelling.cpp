#include "core/game/chart_spelling.hpp"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/tokenizer.hpp>
#include <charconv>
#include <map>
#include <set>
#include <string>

#include "core/text/spelling.hpp"

namespace pitboss {
namespace {

using enum HandKind;
template <class Meaning>
using Spellings = std::map<std::string_view, Meaning>;

constexpr int kAce = 11;

const Spellings<int> kCardValues = {
    {"2", 2},    {"3", 3},     {"4", 4},    {"5", 5},     {"6", 6},     {"7", 7},
    {"8", 8},    {"9", 9},     {"10", 10},  {"11", kAce}, {"two", 2},   {"three", 3},
    {"four", 4}, {"five", 5},  {"six", 6},  {"seven", 7}, {"eight", 8}, {"nine", 9},
    {"ten", 10}, {"t", 10},    {"j", 10},   {"jack", 10}, {"q", 10},    {"queen", 10},
    {"k", 10},   {"king", 10}, {"a", kAce}, {"ace", kAce}};

const Spellings<HandKind> kHeadings = {{"hard", hard},  {"soft", soft},   {"pair", pair},
                                       {"pairs", pair}, {"splits", pair}, {"splitting", pair}};
const std::set<std::string_view> kFillers = {"dealer", "hand",   "hands",  "player", "strategy",
                                             "total",  "totals", "upcard", "vs",     "your"};

// Before or after a number, as in "soft 18" and "18s".
const Spellings<HandKind> kKindMarks = {{"h", hard},     {"hard", hard}, {"s", soft},
                                        {"soft", soft},  {"p", pair},    {"pair", pair},
                                        {"pairof", pair}};

// The ends of open ranges: which way they run, and how far from the named total they start.
struct OpenEnd {
  bool upwards;
  int offset = 0;
};
const Spellings<OpenEnd> kOpenPrefixes = {
    {">=", {true}}, {">", {true, 1}}, {"<=", {false}}, {"<", {false, -1}}};
const Spellings<OpenEnd> kOpenSuffixes = {
    {"+", {true}},        {"ormore", {true}},   {"orhigher", {true}},  {"andup", {true}},
    {"andabove", {true}}, {"andover", {true}},  {"-", {false}},        {"orless", {false}},
    {"orlower", {false}}, {"anddown", {false}}, {"andbelow", {false}}, {"andunder", {false}}};

// The words of a cell, as the letters of the codes that the program writes.
const Spellings<std::string_view> kActionLetters = {
    {"stand", "s"}, {"stay", "s"},  {"hit", "h"},       {"double", "d"}, {"dbl", "d"},
    {"dd", "d"},    {"split", "p"}, {"sp", "p"},        {"u", "r"},      {"sr", "r"},
    {"su", "r"},    {"sur", "r"},   {"surrender", "r"}, {"uh", "rh"},    {"us", "rs"},
    {"usp", "rp"},  {"down", ""},   {"or", ""},         {"else", ""},    {"otherwise", ""}};

template <class Meaning>
std::optional<Meaning> look_up(const Spellings<Meaning>& spellings, std::string_view text) {
  const auto found = spellings.find(text);
  return found == spellings.end() ? std::nullopt : std::optional(found->second);
}

// Without a spreadsheet's ".0" or a final full stop.
std::string plain(std::string_view text) {
  std::string result = plain_spelling(text);
  const std::size_t point = result.find_last_not_of('0');
  if (point < result.size() && result[point] == '.') result.resize(point);
  return result;
}

std::vector<std::string> words(std::string_view text, const char* gaps) {
  using Gaps = boost::char_separator<char>;
  const std::string lower = plain(text);
  const boost::tokenizer<Gaps> found(lower, Gaps(gaps));
  return {found.begin(), found.end()};
}

std::optional<int> parse_digits(std::string_view text) {
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

Card card_worth(int value) { return value == kAce ? Card::ace : card_with_pips(value); }

// What a label, or one end of a range, names. A pair's value is that of one card.
struct Named {
  HandKind kind = hard;
  int value = 0;
  std::string_view doubt{};
};

std::optional<Named> parse_two_cards(std::string_view text) {
  if (text == "a11" || text == "a1") {
    return Named{.doubt = "may be a lone ace or a pair of them; write PA or S12"};
  }
  for (std::size_t cut = 1; cut < text.size(); ++cut) {
    const bool joined = std::string_view(",-:/+").find(text[cut]) != std::string_view::npos;
    const auto first = look_up(kCardValues, text.substr(0, cut));
    const auto second = look_up(kCardValues, text.substr(joined ? cut + 1 : cut));
    if (!first || !second) continue;
    if (*first == *second) return Named{pair, *first};
    if (*first == kAce || *second == kAce) return Named{soft, *first + *second};
    return Named{.doubt =
                     "may be two cards, but a chart plays by totals; write a total such as "
                     "H16, or a rising range such as 5-8"};
  }
  return std::nullopt;
}

std::optional<Named> parse_unmarked(std::string_view text, HandKind kind) {
  const std::optional<int> card = look_up(kCardValues, text);
  if (kind == pair && card) return Named{pair, *card};
  const std::optional<int> total = parse_digits(text);
  if (!total || *total < 2 || *total > kTwentyOne) return parse_two_cards(text);
  if (kind == pair) {
    return Named{.doubt = "may be a total or a pair's sum; write a pair as P8, a total as H16"};
  }
  if (kind == soft && *total < 12) {
    return Named{.doubt =
                     "is no soft total, and may be a pair or the card beside an ace; write "
                     "a pair as P8, a soft hand as S19 or A8"};
  }
  return Named{kind, *total};
}

std::optional<Named> parse_marked(std::string_view text, HandKind kind) {
  const std::optional<Named> named = parse_unmarked(text, kind);
  if (!named || !named->doubt.empty() || named->kind == kind) return named;
  return Named{.doubt = "marks one kind of hand and names another kind; write H16, S18 or P8"};
}

std::optional<Named> parse_hand(std::string_view text, HandKind section) {
  if (const auto named = parse_unmarked(text, section)) return named;
  if (text.starts_with('a') && parse_digits(text.substr(1))) {  // "a18" is a total
    return parse_unmarked(text.substr(1), soft);
  }
  for (const auto& [mark, kind] : kKindMarks) {
    if (!text.starts_with(mark)) continue;
    std::string_view rest = text.substr(mark.size());
    if (kind == pair && rest.ends_with('s')) rest.remove_suffix(1);  // "pair of 8s"
    if (const auto named = parse_marked(rest, kind)) return named;
  }
  for (const auto& [mark, kind] : kKindMarks) {
    if (!text.ends_with(mark)) continue;
    const std::string_view rest = text.substr(0, text.size() - mark.size());
    const bool plural = mark == "s" && kCardValues.contains(rest);  // "8s", "aces"
    if (const auto named = parse_marked(rest, plural ? pair : kind)) return named;
  }
  return std::nullopt;
}

Label rows_between(HandKind kind, int low, int high) {
  Label label;
  for (int value = low; value <= std::min(high, kTwentyOne); ++value) {
    if (kind == pair) label.rows.push_back(Row::of_pair(card_worth(value)));
    if (kind == soft && value >= 12) label.rows.push_back(Row::of_total(soft_total(value)));
    if (kind == hard && value >= 4) label.rows.push_back(Row::of_total(hard_total(value)));
  }
  return label;
}

std::optional<Label> parse_open_range(std::string_view text, HandKind section) {
  const auto range = [section](std::string_view hand, OpenEnd end) -> std::optional<Label> {
    const std::optional<Named> named = parse_hand(hand, section);
    if (!named || named->kind == pair || !named->doubt.empty()) return std::nullopt;
    const int value = named->value + end.offset;
    return rows_between(named->kind, end.upwards ? value : 0, end.upwards ? kTwentyOne : value);
  };
  for (const auto& [mark, end] : kOpenPrefixes) {
    if (!text.starts_with(mark)) continue;
    if (auto label = range(text.substr(mark.size()), end)) return label;
  }
  for (const auto& [mark, end] : kOpenSuffixes) {
    if (text.ends_with(mark)) return range(text.substr(0, text.size() - mark.size()), end);
  }
  return std::nullopt;
}

std::optional<Label> parse_closed_range(std::string_view text, HandKind section) {
  for (std::size_t dash = text.find('-'); dash < text.size(); dash = text.find('-', dash + 1)) {
    const std::optional<Named> from = parse_hand(text.substr(0, dash), section);
    if (!from || !from->doubt.empty()) continue;
    const std::optional<Named> to = parse_hand(text.substr(dash + 1), from->kind);
    if (!to || !to->doubt.empty() || to->kind != from->kind) continue;
    // "8-8" and "10-6" are two cards.
    if (from->value < to->value || to->value > kAce) {
      const auto [low, high] = std::minmax(from->value, to->value);
      return rows_between(from->kind, low, high);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Card> parse_upcard(std::string_view text) {
  std::set<int> values;
  for (const std::string& word : words(text, " /-_,")) {
    if (kFillers.contains(word)) continue;
    const std::optional<int> value = word == "1" ? kAce : look_up(kCardValues, word);
    if (!value) return std::nullopt;
    values.insert(*value);
  }
  return values.size() == 1 ? std::optional(card_worth(*values.begin())) : std::nullopt;
}

std::optional<HandKind> parse_heading(std::string_view text) {
  std::set<HandKind> kinds;
  for (const std::string& word : words(text.substr(0, text.find('(')), " :#*=-_/\\")) {
    if (kFillers.contains(word)) continue;
    const std::optional<HandKind> kind = look_up(kHeadings, word);
    if (!kind) return std::nullopt;
    kinds.insert(*kind);
  }
  return kinds.size() == 1 ? std::optional(*kinds.begin()) : std::nullopt;
}

std::optional<Label> parse_label(std::string_view text, HandKind section) {
  constexpr std::size_t kLongestLabel = 40;
  if (text.size() > kLongestLabel) return std::nullopt;
  std::string compact;
  for (const std::string& word : words(text, " _'()[]")) compact += word == "to" ? "-" : word;

  if (auto range = parse_open_range(compact, section)) return range;
  if (auto range = parse_closed_range(compact, section)) return range;
  const std::optional<Named> named = parse_hand(compact, section);
  if (!named) return std::nullopt;
  if (!named->doubt.empty()) return Label{{}, named->doubt};
  return rows_between(named->kind, named->value, named->value);
}

bool is_code(std::string_view text) { return parse_code(text, Row()).has_value(); }

std::optional<Code> parse_code(std::string_view text, Row row) {
  std::string letters;
  for (const std::string& word : words(text, " /_")) {
    letters += look_up(kActionLetters, word).value_or(word);
  }
  const Total total = row.total();
  if (letters == "d") letters += total.soft && total.value >= 18 ? 's' : 'h';
  if (letters == "r" && !row.is_pair())
    letters += total.value >= (total.soft ? 18 : 17) ? 's' : 'h';
  for (int index = 0; index < kCodes; ++index) {
    const auto code = static_cast<Code>(index);
    if (boost::iequals(letters, name(code))) return code;
  }
  return std::nullopt;
}

}  // namespace pitboss
