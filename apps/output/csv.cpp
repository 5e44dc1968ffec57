#include "apps/output/csv.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>
#include <vector>

#include "apps/report/findings.hpp"

namespace pitboss {
namespace {

bool fits_a_cell(const Json& value) {
  return value.is_primitive() || (value.is_array() && (value.empty() || value[0].is_primitive()));
}

// Lifts the fields of inner objects, and leaves out whatever is deeper.
template <class Visit>
void for_each_cell(const Json& entry, Visit visit) {
  for (auto field = entry.begin(); field != entry.end(); ++field) {
    if (fits_a_cell(*field)) visit(field.key(), *field);
    if (!field->is_object()) continue;
    for (auto inner = field->begin(); inner != field->end(); ++inner) {
      if (inner->is_primitive() ||
          (fits_a_cell(*inner) && !inner->empty() && inner->front().is_number())) {
        visit(inner.key(), *inner);
      }
    }
  }
}

std::string cell(const Json& value) {
  if (value.is_number_float() && !std::isfinite(value.get<double>())) return "";
  std::string text = plain_text(value);
  // A spreadsheet would run such text as a formula.
  const Json& first = value.is_array() && !value.empty() ? value.front() : value;
  if (first.is_string() && text.find_first_of("=+-@\t\r") == 0) text.insert(0, 1, '\'');
  if (text.find_first_of(",;\"\r\n") == std::string::npos) return text;
  return fmt::format("\"{}\"", boost::replace_all_copy(text, "\"", "\"\""));
}

}  // namespace

// The heading is known only after the last entry, and making an entry is what takes the time. So
// rows wait as text, each with the columns that were known by then.
void write_csv(std::ostream& out, const Findings& findings) {
  std::vector<std::string> columns;
  std::vector<std::pair<std::string, std::size_t>> rows;
  rows.reserve(findings.entries);
  std::vector<std::string> cells;
  for (std::size_t i = 0; i < findings.entries; ++i) {
    cells.assign(columns.size(), "");
    for_each_cell(findings.entry(i), [&](const std::string& column, const Json& value) {
      const std::size_t at = std::ranges::find(columns, column) - columns.begin();
      if (at == columns.size()) columns.push_back(column);
      cells.resize(columns.size());
      cells[at] = cell(value);
    });
    rows.emplace_back(fmt::format("{}", fmt::join(cells, ",")), cells.size());
  }
  for (std::string& column : columns) column = cell(column);
  const bool partial = findings.effort.partial;
  out << fmt::format("{}{}\n", fmt::join(columns, ","), partial ? ",partial" : "");
  for (const auto& [row, width] : rows) {
    out << row << std::string(columns.size() - width, ',') << (partial ? ",true\n" : "\n");
  }
}

}  // namespace pitboss
