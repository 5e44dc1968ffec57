#include "apps/output/table.hpp"

#include <algorithm>

namespace pitboss {
namespace {

// Bytes that continue a UTF-8 character take no room.
std::size_t width_of(const std::string& cell) {
  return std::ranges::count_if(cell, [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace

void Table::add_headed(HeadedCells row) {
  if (rows_.empty()) {
    Cells& heading = rows_.emplace_back();
    for (const HeadedCell& cell : row) {
      heading.push_back(cell.heading);
      alignment_ += cell.side;
    }
  }
  Cells& texts = rows_.emplace_back();
  texts.reserve(row.size());
  for (HeadedCell& cell : row) texts.push_back(std::move(cell.text));
}

void Table::drop_empty_columns() {
  Cells& heading = rows_.at(0);
  for (std::size_t i = 0; i < heading.size(); ++i) {
    const auto blank = [i](const Cells& row) { return i >= row.size() || row[i].empty(); };
    if (std::all_of(rows_.begin() + 1, rows_.end(), blank)) heading[i].clear();
  }
}

std::vector<std::size_t> Table::widths() const {
  std::vector<std::size_t> widths(alignment_.size());
  for (const Cells& row : rows_) {
    for (std::size_t i = 0; i < row.size(); ++i)
      widths.at(i) = std::max(widths.at(i), width_of(row[i]));
  }
  return widths;
}

std::string Table::text() const {
  const std::vector<std::size_t> widths = this->widths();
  std::string text;
  for (const Cells& row : rows_) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (widths[i] == 0) continue;
      const std::string padding(widths[i] - width_of(row[i]), ' ');
      line.append(alignment_[i] == 'l' ? row[i] + padding : padding + row[i]).append("  ");
    }
    text.append(line, 0, line.find_last_not_of(' ') + 1).append("\n");
  }
  return text;
}

}  // namespace pitboss
