#include "apps/page/markup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <vector>

#include "apps/output/chart_grid.hpp"
#include "apps/output/numbers.hpp"

namespace pitboss {
namespace {

std::string row_markup(const Table& table, const Table::Cells& row, const char* tag,
                       const std::vector<std::size_t>& widths) {
  std::string html = "<tr>";
  for (std::size_t i = 0; i < widths.size(); ++i) {
    if (widths[i] == 0) continue;
    html += fmt::format("<{0}{1}>{2}</{0}>", tag, table.alignment()[i] == 'l' ? " class=\"l\"" : "",
                        i < row.size() ? escaped(row[i]) : "");
  }
  return html + "</tr>\n";
}

class ChartMarkup {
 public:
  ChartMarkup(const Document::Grid& grid, const Chart& basic)
      : played_(as_played(grid.rules, grid.chart)),
        basic_(basic),
        margins_(grid.margins.value_or(Margins())) {}

  std::string by_upcard(const ChartSection& section) {
    std::string html =
        fmt::format("<table class=\"grid\"><caption>{}</caption><tr><th></th>", section.title);
    for (const Card upcard : kCards) html += fmt::format("<th>{}</th>", name(upcard));
    for (const Row row : section.rows) {
      html += fmt::format("</tr>\n<tr><th scope=\"row\">{}</th>", label(row));
      for (const Card upcard : kCards) html += cell("td", row, upcard);
    }
    return html + "</tr></table>\n";
  }

  // With the upcard hidden a row is one cell, so rows go side by side.
  std::string across(const ChartSection& section) {
    std::string html = fmt::format("<div class=\"strip\"><h3>{}</h3>", section.title);
    for (const Row row : section.rows) {
      html += fmt::format("<span>{}{}</span>", label(row), cell("b", row, Card::ace));
    }
    return html + "</div>\n";
  }

  // Of the cells so far.
  std::string legend() const {
    std::string html = "<p class=\"legend\">";
    for (const Code code : used_) {
      html += fmt::format("<span><b class=\"{}\">{}</b>{}</span>", name(first_choice(code)),
                          name(code), meaning(code));
    }
    if (differences_ == 0) return html + "</p><p class=\"note\">This is basic strategy.</p>";
    return html + fmt::format(
                      "<span><b class=\"differs\">&nbsp;</b>differs from basic strategy: {}"
                      "</span></p>",
                      counted(differences_, "cell"));
  }

 private:
  static std::string label(Row row) {
    return row.is_pair() ? fmt::format("{0},{0}", name(row.pair_card()))
                         : std::to_string(row.total().value);
  }

  std::string cell(const char* tag, Row row, Card upcard) {
    const Code code = *used_.insert(played_.at(row, upcard)).first;
    const Code usual = basic_.at(row, upcard);
    const std::string margin = margin_text(margins_, row, upcard);
    differences_ += code == usual ? 0 : 1;
    return fmt::format("<{0} class=\"{1}{2}\">{3}{4}</{0}>", tag, name(first_choice(code)),
                       code == usual ? "" : " differs\" title=\"Basic strategy: " + meaning(usual),
                       name(code), margin.empty() ? "" : "<small>" + margin + "</small>");
  }

  Chart played_;
  Chart basic_;
  Margins margins_;
  std::set<Code> used_;
  int differences_ = 0;
};

}  // namespace

std::string escaped(std::string_view text) {
  std::string html;
  for (const char letter : text) {
    switch (letter) {
      case '<': html += "&lt;"; break;
      case '>': html += "&gt;"; break;
      case '&': html += "&amp;"; break;
      case '"': html += "&quot;"; break;
      default: html += letter;
    }
  }
  return html;
}

std::string markup(const Document::Rows& rows) {
  constexpr std::size_t kMostRows = 2000;
  constexpr std::size_t kMostUnscrolled = 26;
  constexpr int kMostNarrowColumns = 5;
  const std::vector<Table::Cells>& all = rows.table.rows();
  const std::vector<std::size_t> widths = rows.table.widths();
  // A table's first row may bring its heading, so one with no rows has none.
  const bool has_heading = rows.has_heading && !all.empty();
  const std::size_t first = has_heading ? 1 : 0;
  const std::size_t end = std::min(all.size(), first + kMostRows);
  const bool wide = std::ssize(widths) - std::ranges::count(widths, 0U) > kMostNarrowColumns;

  std::string html = fmt::format(
      R"(<section{}><h2>{}</h2><div class="scroll{}" tabindex="0"><table class="rows">)",
      wide ? "" : " class=\"narrow\"", escaped(rows.title),
      all.size() > kMostUnscrolled ? " long" : "");
  if (has_heading) html += "<thead>" + row_markup(rows.table, all[0], "th", widths) + "</thead>";
  html += "<tbody>";
  for (std::size_t i = first; i < end; ++i) html += row_markup(rows.table, all[i], "td", widths);
  const std::string cut =
      end == all.size()
          ? ""
          : fmt::format("A page shows at most {} rows; the CSV has all. ", grouped(kMostRows));
  return html + fmt::format("</tbody></table></div><p class=\"note\">{}{}</p></section>\n", cut,
                            escaped(rows.note));
}

std::string markup(const Document::Grid& grid, const Chart& basic) {
  const bool shown = grid.rules.upcard == Upcard::shown;
  ChartMarkup chart(grid, basic);
  std::string html =
      fmt::format(R"(<section><h2>{}</h2><p class="note">{} {}</p><div class="grids{}">)",
                  escaped(grid.title), shown ? "Your hand against the dealer's upcard." : "",
                  grid.margins ? kMarginsNote : "", grid.margins ? " roomy" : "");
  for (const ChartSection& section : chart_sections(grid.rules)) {
    html += shown ? chart.by_upcard(section) : chart.across(section);
  }
  return html + "</div>" + chart.legend() + "</section>\n";
}

}  // namespace pitboss
