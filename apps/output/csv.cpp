#include "apps/output/csv.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>
#include <vector>

namespace pitboss {
namespace {

bool fits_a_cell(const Json& value) {
  return value.is_primitive() || (value.is_array() && (value.empty() || value[0].is_primitive()));
}

// Lifts the fields of inner objects, and leaves out whatever is deeper.
Json flatten(const Json& entry) {
  Json cells;
  for (const auto& field : entry.items()) {
    if (fits_a_cell(field.value())) cells[field.key()] = field.value();
    if (!field.value().is_object()) continue;
    for (const auto& inner : field.value().items()) {
      if (inner.value().is_primitive() ||
          (fits_a_cell(inner.value()) && inner.value()[0].is_number())) {
        cells[inner.key()] = inner.value();
      }
    }
  }
  return cells;
}

std::string cell(const Json& value) {
  if (value.is_number_float() && !std::isfinite(value.get<double>())) return "";
  std::string text = plain_text(value);
  // A spreadsheet would run such text as a formula.
  if (value.is_string() && text.find_first_of("=+-@\t\r") == 0) text.insert(0, 1, '\'');
  if (text.find_first_of(",;\"\r\n") == std::string::npos) return text;
  return fmt::format("\"{}\"", boost::replace_all_copy(text, "\"", "\"\""));
}

}  // namespace

void write_csv(std::ostream& out, const Result& result) {
  std::vector<std::string> columns;
  for (std::size_t i = 0; i < result.entries; ++i) {
    const Json cells = flatten(result.entry(i));
    for (const auto& field : cells.items()) {
      if (std::ranges::count(columns, field.key()) == 0) columns.push_back(field.key());
    }
  }
  out << fmt::format("{}\n", fmt::join(columns, ","));
  for (std::size_t i = 0; i < result.entries; ++i) {
    Json cells = flatten(result.entry(i));
    for (const std::string& column : columns) {
      out << cell(cells[column]) << (&column == &columns.back() ? '\n' : ',');
    }
  }
}

}  // namespace pitboss
