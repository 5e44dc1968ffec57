// How people spell a chart's upcards, headings, row labels and codes. Case never matters.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/game/chart.hpp"

namespace pitboss {

enum class HandKind : std::uint8_t { hard, soft, pair };

// "7", "Seven", "J", "10/J/Q/K", "A", "11".
std::optional<Card> parse_upcard(std::string_view text);

// "Hard", "Soft totals", "Pair splitting"; but not a title such as "Dealer hits soft 17".
std::optional<HandKind> parse_heading(std::string_view text);

struct Label {
  std::vector<Row> rows;   // none for hard 2 and 3, which no two cards make
  std::string_view doubt;  // if the label is ambiguous: why, and the remedy
};

// "H16", "soft 18", "A,7", "88", "17+", "5-8". A bare number is of the kind that `section` says.
std::optional<Label> parse_label(std::string_view text, HandKind section);

// Whether the text is an action in any row.
bool is_code(std::string_view text);

// "Dh", "D", "SP", "double down/stand". A bare double or surrender takes its second action from
// the row, except that a pair's bare surrender has no single reading.
std::optional<Code> parse_code(std::string_view text, Row row);

}  // namespace pitboss
