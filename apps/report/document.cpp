#include "apps/report/document.hpp"

#include <fmt/format.h>

#include <sstream>

#include "apps/output/chart_grid.hpp"
#include "apps/output/numbers.hpp"
#include "apps/output/words.hpp"

namespace pitboss {
namespace {

std::string text_of(const Document::Paragraph& paragraph) {
  std::istringstream lines(paragraph.text);
  std::string text;
  for (std::string line; std::getline(lines, line);) text += wrap(line);
  return text;
}

std::string text_of(const Document::Answer& answer) {
  return wrap(answer.headline + " " + answer.more);
}

std::string text_of(const Document::Verbatim& lines) { return lines.text; }

std::string text_of(const Document::Rows& rows) {
  return rows.table.text() + text_of(Document::Paragraph{rows.note});
}

std::string text_of(const Document::Grid& grid) {
  return grid.margins ? chart_grid(grid.rules, grid.chart, *grid.margins)
                      : chart_grid(grid.rules, grid.chart);
}

}  // namespace

std::string Document::rows_left_out(std::size_t all) const {
  if (all <= rows_) return "";
  return fmt::format("... and {} more; see them with --top all.\n", grouped(all - rows_));
}

// Tables and charts have a blank line on each side, unless lines for the terminal introduce them.
std::string Document::text() const {
  std::string text;
  bool after_table = false;
  bool introduced = true;
  for (const Block& block : blocks_) {
    const bool table = std::holds_alternative<Rows>(block) || std::holds_alternative<Grid>(block);
    if (after_table || (table && !introduced)) text += '\n';
    text += std::visit([](const auto& part) { return text_of(part); }, block);
    after_table = table;
    introduced = std::holds_alternative<Verbatim>(block);
  }
  return text;
}

}  // namespace pitboss
