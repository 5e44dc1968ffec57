#include "core/game/index_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <map>

#include "core/game/chart_spelling.hpp"
#include "core/game/count_systems.hpp"
#include "core/input_error.hpp"
#include "core/text/fields.hpp"
#include "core/text/lines.hpp"
#include "core/text/spelling.hpp"

namespace pitboss {
namespace {

using Cells = std::vector<std::string>;

constexpr std::string_view kHeader = "hand,upcard,action,index,instead_of";

struct Term {
  std::string name;  // in the file
  std::string value;
};

// All that gives an index its meaning. A running count means something else in another shoe.
std::vector<Term> convention(const CountingSystem& system, int decks) {
  std::vector<Term> terms = {
      {"system", system_name(system.tags)},
      {"rounding", std::string(kRoundingNames.at(static_cast<int>(system.rounding)))}};
  if (system.balanced()) {
    terms.push_back(
        {"decks-left", std::string(kDecksLeftNames.at(static_cast<int>(system.decks_left)))});
  } else {
    terms.push_back({"decks", std::to_string(decks)});
    terms.push_back({"start", std::to_string(system.start_for(decks))});
  }
  return terms;
}

// A term may be written as its config key: "count.decks-left".
std::string term_name(const std::string& cell) {
  return plain_name(cell.substr(cell.find('.') + 1));
}

bool is_header(const Cells& cells) {
  const auto has = [&](const char* column) { return std::ranges::count(cells, column) > 0; };
  return has("index") && (has("play") || (has("hand") && has("upcard") && has("action")));
}

std::string separator_of(const std::vector<std::string>& lines, const std::string& source) {
  if (const auto separator = find_separator(lines, is_header)) return *separator;
  throw InputError(source +
                   ": no header line; write 'hand,upcard,action,index' above rows such as "
                   "'H16,10,stand,0', with commas, semicolons or tabs");
}

Action parse_action(const std::string& text) {
  constexpr std::string_view kLetters = "shdpr";
  for (const Action action : kActions) {
    if (text == name(action) || text == kLetters.substr(static_cast<int>(action), 1)) return action;
  }
  throw InputError(fmt::format("'{}' is no action; write stand, hit, double, split or surrender",
                               excerpt(text)));
}

Row parse_hand(const std::string& text) {
  const std::optional<Label> label = parse_label(text, HandKind::hard);
  if (label && !label->doubt.empty()) throw InputError(std::string(label->doubt));
  if (label && label->rows.size() == 1) return label->rows.front();
  throw InputError(fmt::format("'{}' is not one hand; write a chart's row, such as H16, S18 or P8",
                               excerpt(text)));
}

// Takes the lines in order: titles and the convention, the header, and then the indices.
class Reader {
 public:
  Reader(const CountingSystem& system, int decks)
      : convention_(convention(system, decks)), levels_(system, decks) {}

  void read(Cells cells) {
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    if (cells.empty() || cells.front().starts_with('#')) return;
    if (is_header(cells)) {
      header_ = cells;
    } else if (header_.empty()) {
      check_convention(cells);
    } else {
      add(cells);
    }
  }

  const std::vector<ListedIndex>& list() const { return list_; }

 private:
  using Fields = std::map<std::string, std::string>;

  void check_convention(Cells cells) const {
    cells.erase(cells.begin(), std::ranges::find_if_not(cells, &std::string::empty));
    if (const std::size_t at = cells.front().find_first_of("=:"); at != std::string::npos) {
      cells.insert(cells.begin() + 1, boost::trim_copy(cells.front().substr(at + 1)));
      cells.front() = boost::trim_copy(cells.front().substr(0, at));
      std::erase(cells, "");
    }
    if (cells.size() < 2) return;
    const auto term = std::ranges::find(convention_, term_name(cells.front()), &Term::name);
    if (term == convention_.end()) {
      if (cells.size() < 4 || !parse_number(cells[3])) return;
      throw InputError("this index comes before the header; move it below");
    }
    // Where semicolons part the cells, a half may be written 0,5.
    for (std::string& cell : cells) {
      if (cells.size() > 2) boost::replace_all(cell, ",", ".");
    }
    std::string value = fmt::format("{}", fmt::join(cells.begin() + 1, cells.end(), ","));
    if (term->name == "system") value = system_name(parse_system(value));
    if (value == term->value) return;
    throw InputError(
        fmt::format("these indices were made for {0} = {1}, but this run has {2}; use the same, or "
                    "make new ones with pitboss indices",
                    term->name, excerpt(value), term->value));
  }

  // Published lists have one column for all three: "16 v 10 stand".
  static void split_play(Fields& fields) {
    Cells words;
    boost::split(words, fields["play"], boost::is_space(), boost::token_compress_on);
    std::erase_if(words, [](const std::string& word) {
      return word == "v" || word == "vs" || word == "vs." || word == "against";
    });
    fields["hand"] = words.empty() ? "" : words.front();
    if (words.size() < 3) return;
    fields["hand"] = fmt::format("{}", fmt::join(words.begin(), words.end() - 2, " "));
    fields["upcard"] = words[words.size() - 2];
    fields["action"] = words.back();
  }

  int parse_count(const std::string& text) const {
    if (const auto count = parse_whole(text, levels_.lowest() + 1, levels_.highest()))
      return *count;
    throw InputError(fmt::format("the index is '{}'; write a whole count from {} to {}",
                                 excerpt(text), levels_.lowest() + 1, levels_.highest()));
  }

  ListedIndex parse_index(Fields fields) const {
    if (fields.contains("play") && !fields.contains("hand")) split_play(fields);
    if (fields["action"].starts_with("insur") || fields["hand"].starts_with("insur")) {
      return {.hand = std::nullopt, .count = parse_count(fields["index"])};
    }
    ListedIndex index{.hand = parse_hand(fields["hand"])};
    const std::optional<Card> upcard = parse_upcard(fields["upcard"]);
    if (!upcard) {
      throw InputError(
          fmt::format("'{}' is no upcard; write 2 to 10 or A", excerpt(fields["upcard"])));
    }
    index.upcard = *upcard;
    index.action = parse_action(fields["action"]);
    index.count = parse_count(fields["index"]);
    if (!fields["instead-of"].empty()) index.instead_of = parse_action(fields["instead-of"]);
    if (index.instead_of && *index.instead_of <= index.action) {
      throw InputError(
          "instead_of must come before the action in surrender, split, double, hit, stand; leave "
          "it empty");
    }
    if (index.decision() == Action::split && !index.hand->is_pair()) {
      throw InputError(fmt::format("{} cannot split; name a pair, such as P8", name(*index.hand)));
    }
    return index;
  }

  void add(const Cells& cells) {
    Fields fields;
    for (std::size_t i = 0; i < std::min(cells.size(), header_.size()); ++i) {
      fields[plain_name(header_[i])] = cells[i];
    }
    const ListedIndex index = parse_index(fields);
    for (const ListedIndex& earlier : list_) {
      if (earlier.hand != index.hand || earlier.upcard != index.upcard ||
          earlier.decision() != index.decision()) {
        continue;
      }
      if (earlier.index() == index.index()) return;
      throw InputError(
          fmt::format("'{}' already has the index {}; keep one", name(earlier), earlier.count));
    }
    list_.push_back(index);
  }

  std::vector<Term> convention_;
  CountLevels levels_;
  Cells header_;
  std::vector<ListedIndex> list_;
};

}  // namespace

std::string indices_csv(const std::vector<ListedIndex>& list, const CountingSystem& system,
                        int decks) {
  std::string text;
  for (const auto& [key, value] : convention(system, decks)) {
    text += fmt::format("{},{}\n", key, value);
  }
  text += fmt::format("\n{}\n", kHeader);
  for (const ListedIndex& index : list) {
    text += fmt::format("{},{},{},{},{}\n", index.hand ? name(*index.hand) : "any",
                        name(index.upcard), index.action_name(), index.count,
                        index.instead_of ? name(*index.instead_of) : "");
  }
  return text;
}

std::vector<ListedIndex> parse_indices(std::string_view text, const std::string& source,
                                       const CountingSystem& system, int decks) {
  const std::vector<std::string> lines = split_lines(plain_spelling(text), source);
  const std::string separator = separator_of(lines, source);
  Reader reader(system, decks);
  for (std::size_t line = 0; line < lines.size(); ++line) {
    try {
      reader.read(split_fields(lines[line], separator));
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: line {}: {}", source, line + 1, error.what()));
    }
  }
  return reader.list();
}

}  // namespace pitboss
