#include "apps/output/chart_grid.hpp"

#include <fmt/color.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <functional>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "apps/output/numbers.hpp"
#include "apps/output/words.hpp"

namespace pitboss {
namespace {

std::string painted(const std::string& cell, Code code) {
  using enum fmt::terminal_color;
  constexpr std::array<fmt::terminal_color, kActions.size()> kByAction = {yellow, white, cyan,
                                                                          green, magenta};
  if (!wants_colour()) return cell;
  return fmt::format(fmt::fg(black) | fmt::bg(kByAction[static_cast<int>(first_choice(code))]),
                     "{}", cell);
}

std::string legend(const std::set<Code>& codes) {
  std::string text;
  for (const Code code : codes) {
    text += fmt::format("{}{} {}", text.empty() ? "" : "; ", name(code), meaning(code));
  }
  return wrap(text + ".");
}

// Cells under headings, with a label before each line.
class Grid {
 public:
  using Suffix = std::function<std::string(Row, Card)>;

  Grid(const Rules& rules, const Chart& chart, int width, Suffix suffix)
      : played_(as_played(rules, chart)), width_(width), suffix_(std::move(suffix)) {
    if (rules.upcard == Upcard::shown) {
      text_ = "    ";
      for (const Card upcard : kCards) text_ += padded(name(upcard));
      end_line();
    }
    for (const auto& [title, rows] : chart_sections(rules)) {
      rules.upcard == Upcard::shown ? add_by_upcard(rows) : add_across(rows);
      end_line();
    }
  }

  std::string text() const { return text_ + legend(used_); }

 private:
  std::string padded(std::string_view cell) const { return fmt::format(" {:<{}}", cell, width_); }

  void end_line() { text_.erase(text_.find_last_not_of(' ') + 1).push_back('\n'); }

  void add_cell(Row row, Card upcard) {
    const Code code = *used_.insert(played_.at(row, upcard)).first;
    text_ += painted(padded(fmt::format("{:<2}{}", name(code), suffix_(row, upcard))), code);
  }

  void add_by_upcard(std::span<const Row> rows) {
    for (const Row row : rows) {
      text_ += fmt::format("{:<4}", name(row));
      for (const Card upcard : kCards) add_cell(row, upcard);
      end_line();
    }
  }

  // With the upcard hidden a row is one cell, so rows go side by side.
  void add_across(std::span<const Row> rows) {
    while (!rows.empty()) {
      const std::span<const Row> line =
          rows.first(std::min<std::size_t>(rows.size(), 90 / (width_ + 1)));
      for (const Row row : line) text_ += padded(name(row));
      end_line();
      for (const Row row : line) add_cell(row, Card::ace);
      end_line();
      rows = rows.subspan(line.size());
    }
  }

  Chart played_;
  int width_;
  Suffix suffix_;
  std::set<Code> used_;
  std::string text_;
};

}  // namespace

std::vector<ChartSection> chart_sections(const Rules& rules) {
  std::vector<ChartSection> sections;
  for (const Row row : kRows) {
    if (row.total().value == kTwentyOne || (row.is_pair() && rules.max_hands == 1)) continue;
    if (row.index() == 0) sections.push_back({"Hard totals", {}});
    if (row.index() == Row::kFirstSoft) sections.push_back({"Soft totals", {}});
    if (row.index() == Row::kFirstPair) sections.push_back({"Pairs", {}});
    sections.back().rows.push_back(row);
  }
  return sections;
}

bool wants_colour() {
  const char* refused = std::getenv("NO_COLOR");
  return ::isatty(STDOUT_FILENO) == 1 && (refused == nullptr || *refused == '\0');
}

Action first_choice(Code code) {
  return interpret({.doubling = Doubling::any, .double_after_split = true}, code,
                   {Action::hit, Action::double_down, Action::split, Action::surrender});
}

std::string meaning(Code code) {
  const std::string_view first = name(first_choice(code));
  if (name(code).size() == 1) return std::string(first);
  return fmt::format("{}, else {}", first, name(interpret({}, code, {Action::hit, Action::split})));
}

std::string margin_text(const Margins& margins, Row row, Card upcard) {
  const std::optional<double> lead = margins.at(row, upcard);
  return lead ? fixed(100 * *lead, *lead < 1 ? 2 : 1) : "";
}

std::string chart_grid(const Rules& rules, const Chart& chart) {
  return Grid(rules, chart, 3, [](Row, Card) { return ""; }).text();
}

std::string chart_grid(const Rules& rules, const Chart& chart, const Margins& margins) {
  const auto margin = [&](Row row, Card upcard) {
    return fmt::format("{:>6}", margin_text(margins, row, upcard));
  };
  return fmt::format("{}{}\n", Grid(rules, chart, 9, margin).text(), kMarginsNote);
}

}  // namespace pitboss
