#pragma once

#include <string>
#include <vector>

namespace pitboss {

// Text in aligned columns.
class Table {
 public:
  using Cells = std::vector<std::string>;

  // One letter for each column: 'l' or 'r' for the side that it lines up on.
  explicit Table(std::string alignment) : alignment_(std::move(alignment)) {}

  // A table of such cells needs no alignment: its first row brings that, and the heading.
  struct HeadedCell {
    std::string heading;
    char side;
    std::string text;
  };
  using HeadedCells = std::vector<HeadedCell>;
  Table() = default;
  void add_headed(HeadedCells row);

  void add(Cells row) { rows_.push_back(std::move(row)); }
  // Blanks the first row's cell over each column that has nothing else in it.
  void drop_empty_columns();

  const std::string& alignment() const { return alignment_; }
  const std::vector<Cells>& rows() const { return rows_; }
  // Columns with nothing in them take no room.
  std::vector<std::size_t> widths() const;
  std::string text() const;

 private:
  std::string alignment_;
  std::vector<Cells> rows_;
};

}  // namespace pitboss
