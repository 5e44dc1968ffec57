// What a result says to a person, laid out neither for a terminal nor for a page.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "apps/output/table.hpp"
#include "core/exact/solver.hpp"

namespace pitboss {

// Titles appear only on the page.
class Document {
 public:
  struct Paragraph {
    std::string text;
  };
  struct Answer {
    std::string headline;
    std::string more;
  };
  struct Verbatim {
    std::string text;
  };
  struct Rows {
    std::string title;
    Table table;
    std::string note;
    bool has_heading;
  };
  struct Grid {
    std::string title;
    Rules rules;
    Chart chart;
    std::optional<Margins> margins;
  };
  using Block = std::variant<Paragraph, Answer, Verbatim, Rows, Grid>;

  explicit Document(std::size_t rows) : rows_(rows) {}

  // How many rows of a ranking or such a list are wanted.
  std::size_t rows() const { return rows_; }
  // "... and 75 more; ...\n", if a list this long has more than rows().
  std::string rows_left_out(std::size_t all) const;

  // A paragraph, or several with line ends between them.
  void say(std::string text) { blocks_.emplace_back(Paragraph{std::move(text)}); }
  // The first answer leads the page, so its headline is one short sentence.
  void answer(std::string headline, std::string more = "") {
    blocks_.emplace_back(Answer{std::move(headline), std::move(more)});
  }
  // Whole lines that the page leaves out.
  void in_terminal(std::string lines) { blocks_.emplace_back(Verbatim{std::move(lines)}); }
  // The first row is the heading.
  void table(std::string title, Table table, std::string note = "") {
    blocks_.emplace_back(Rows{std::move(title), std::move(table), std::move(note), true});
  }
  // A table with no heading.
  void figures(std::string title, Table table) {
    blocks_.emplace_back(Rows{std::move(title), std::move(table), "", false});
  }
  void chart(std::string title, const Rules& rules, const Chart& chart,
             const std::optional<Margins>& margins = {}) {
    blocks_.emplace_back(Grid{std::move(title), rules, chart, margins});
  }

  const std::vector<Block>& blocks() const { return blocks_; }
  std::string text() const;

 private:
  std::size_t rows_;
  std::vector<Block> blocks_;
};

}  // namespace pitboss
