#include "core/game/chart_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <utility>

#include "core/game/chart_gaps.hpp"
#include "core/game/chart_spelling.hpp"
#include "core/input_error.hpp"
#include "core/text/fields.hpp"
#include "core/text/lines.hpp"

namespace pitboss {
namespace {

using Cells = std::vector<std::string>;

// Every row is as much work as the header is wide.
constexpr std::size_t kMostColumns = 256;

constexpr std::string_view kHeader = "hand,2,3,4,5,6,7,8,9,10,A";
constexpr std::string_view kCodeList = "H, S, Dh, Ds, P, Ph, Pd, Ps, Rh, Rs or Rp";

// Most upcards are enough, so that a header which lacks one is reported as such.
bool is_header(const Cells& cells) {
  std::set<Card> upcards;
  for (const std::string& cell : cells) {
    if (const std::optional<Card> upcard = parse_upcard(cell)) upcards.insert(*upcard);
  }
  return upcards.size() >= 7;
}

// Tells a row with a bad label from a title or a key to the codes, which never repeats one.
bool holds_actions(const std::string& line) {
  const Cells cells = split_fields(line, kFieldSeparators);
  const auto repeated = [](const std::string& a, const std::string& b) {
    return a == b && is_code(a);
  };
  return std::ranges::adjacent_find(cells, repeated) != cells.end() ||
         std::ranges::count_if(cells, is_code) >= kRanks;
}

// What else is wrong with text that has no header.
std::string_view other_fault(const std::vector<std::string>& lines) {
  const auto is_digit = [](const std::string& cell) {
    return cell.size() == 1 && cell[0] >= '0' && cell[0] <= '9';
  };
  for (const std::string& line : lines) {
    const Cells cells = split_fields(line, kFieldSeparators);
    if (std::ranges::count_if(cells, is_digit) >= kRanks) {
      return ", and the actions are digits, which mean different things in different programs";
    }
    if (holds_actions(line) && is_code(cells.front())) return ", and the rows have no labels";
  }
  return "";
}

std::string separator_of(const std::vector<std::string>& lines, const std::string& source) {
  if (const auto separator = find_separator(lines, is_header)) return *separator;
  throw InputError(fmt::format(
      "{}: no header line names the dealer's upcards{}; write the header '{}' above rows such as "
      "'H12,H,H,S,S,S,H,H,H,H,H', with commas, semicolons or tabs",
      source, other_fault(lines), kHeader));
}

std::string cited(std::string_view cell) {
  return cell.empty() ? "an empty cell" : fmt::format("'{}'", excerpt(cell));
}

// Takes a chart's lines in order. Each is a header, a row, a section heading or mere text.
class Reader {
 public:
  Reader(std::string source, std::string separator)
      : source_(std::move(source)), separator_(std::move(separator)) {}

  void read(const std::string& line) {
    ++line_;
    Cells cells = split_fields(line, separator_);
    if (is_header(cells)) return read_header(std::move(cells));
    if (!columns_.empty()) return read_row(std::move(cells), line);
    if (holds_actions(line)) fail(0, "this row comes before the header of upcards; move it below");
    read_heading(cells);
  }

  ChartFile finish(const Rules& rules) const {
    ChartFile file{chart_, {}};
    file.notes = fill_gaps(file.chart, given_, rules, source_);
    return file;
  }

 private:
  struct Column {
    bool named = false;
    std::optional<Card> upcard;
  };
  struct Place {
    std::size_t line = 0;
    std::size_t cell = 0;
  };

  [[noreturn]] void fail(std::size_t cell, const std::string& problem) const {
    throw InputError(fmt::format("{}: line {}, cell {}: {}", source_, line_, cell + 1, problem));
  }

  void read_heading(const Cells& cells) {
    for (const std::string& cell : cells) {
      if (const std::optional<HandKind> kind = parse_heading(cell)) section_ = *kind;
    }
  }

  void read_header(Cells cells) {
    read_heading(cells);
    while (cells.back().empty()) cells.pop_back();
    if (cells.size() > kMostColumns) {
      fail(kMostColumns, fmt::format("past the limit of {} columns; remove some", kMostColumns));
    }
    // A header of nothing but upcards has left out the cell above the labels.
    const bool cornerless = parse_upcard(cells.front()) && parse_upcard(cells.back());
    columns_.assign(cornerless ? 1 : 0, {});
    std::set<Card> seen;
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      const std::optional<Card> upcard = parse_upcard(cells[cell]);
      if (upcard && !seen.insert(*upcard).second && upcard != Card::ten) {
        fail(cell, fmt::format("a second column for upcard {}; keep one, and put tables one under "
                               "another",
                               name(*upcard)));
      }
      columns_.push_back({!cells[cell].empty(), upcard});
    }
    for (const Card upcard : kCards) {
      if (seen.contains(upcard)) continue;
      throw InputError(fmt::format("{}: line {}: no column for upcard {}; use the header '{}'",
                                   source_, line_, name(upcard), kHeader));
    }
  }

  // The label is the cell nearest before the actions, passing over one such as "Soft". With
  // nothing before them it is the first cell after.
  std::size_t label_cell(const Cells& cells) const {
    const auto is_upcard = [](const Column& column) { return column.upcard.has_value(); };
    std::size_t cell = std::ranges::find_if(columns_, is_upcard) - columns_.begin();
    if (cell == 0) return std::ranges::find_if_not(columns_, is_upcard) - columns_.begin();
    --cell;
    while (cell > 0 &&
           (parse_heading(cells[cell]) || (cells[cell].empty() && !columns_[cell].named))) {
      --cell;
    }
    return cell;
  }

  void read_row(Cells cells, const std::string& line) {
    if (std::ranges::all_of(cells, &std::string::empty)) return;
    read_heading(cells);
    cells.resize(std::max(cells.size(), columns_.size()));
    const std::size_t at = label_cell(cells);
    // Typed without quotes, "A,7" falls into two cells.
    if (separator_ == "," && at + 1 < cells.size() && parse_upcard(cells[at + 1]) &&
        std::ranges::count_if(cells, is_code) >= kRanks) {
      cells[at] += "," + cells[at + 1];
      cells.erase(cells.begin() + at + 1);
      cells.emplace_back();
    }

    const std::optional<Label> label = parse_label(cells[at], section_);
    if (!label) {
      // A row of exceptions may hold a single action, and its label has a total in it.
      const bool numbered = cells[at].find_first_of("0123456789") != std::string::npos;
      if (!holds_actions(line) && !(numbered && std::ranges::any_of(cells, is_code))) return;
      fail(at,
           cited(cells[at]) + " names no hand; begin the row with a label such as H16, S18 or P8");
    }
    if (!label->doubt.empty()) fail(at, fmt::format("{} {}", cited(cells[at]), label->doubt));

    for (std::size_t cell = at + 1; cell < cells.size(); ++cell) {
      if ((cell >= columns_.size() || !columns_[cell].named) && is_code(cells[cell])) {
        fail(cell, cited(cells[cell]) + " is under no upcard; line the row up with the header");
      }
    }
    for (const Row row : label->rows) {
      for (std::size_t cell = 0; cell < columns_.size(); ++cell) {
        if (const auto upcard = columns_[cell].upcard) read_action(cells[cell], cell, row, *upcard);
      }
      given_.set(row.index());
    }
  }

  void read_action(const std::string& text, std::size_t cell, Row row, Card upcard) {
    const auto refuse = [&](const std::string& problem) {
      fail(cell, fmt::format("{} against {} {}", name(row), name(upcard), problem));
    };
    const std::optional<Code> code = parse_code(text, row);
    if (!code && is_code(text)) {
      refuse(
          fmt::format("is {}, which does not say what to do where surrender is barred; write "
                      "Rh, Rs or Rp",
                      cited(text)));
    }
    if (!code) refuse(fmt::format("is {}, which is no action; write {}", cited(text), kCodeList));
    if (only_for_pairs(*code) && !row.is_pair()) {
      refuse(
          fmt::format("is {}, but only a pair can be split; change it, or label the row as a "
                      "pair, such as P8",
                      cited(text)));
    }

    std::optional<Place>& origin = origins_[row.index()][column(upcard)];
    if (origin && chart_.at(row, upcard) != *code) {
      refuse(fmt::format("is {} here but {} at line {}, cell {}; make them agree, or remove one",
                         name(*code), name(chart_.at(row, upcard)), origin->line,
                         origin->cell + 1));
    }
    origin = {line_, cell};
    chart_.at(row, upcard) = *code;
  }

  std::string source_;
  std::string separator_;
  std::size_t line_ = 0;
  std::vector<Column> columns_;  // of the latest header
  HandKind section_ = HandKind::hard;
  Chart chart_;
  RowSet given_;
  std::array<std::array<std::optional<Place>, kRanks>, Row::kCount> origins_{};
};

}  // namespace

ChartFile parse_chart(std::string_view text, const std::string& source, const Rules& rules) {
  const std::vector<std::string> lines = split_lines(text, source);
  Reader reader(source, separator_of(lines, source));
  for (const std::string& line : lines) reader.read(line);
  return reader.finish(rules);
}

}  // namespace pitboss
