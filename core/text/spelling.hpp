// Evens out the ways in which people and their editors write the same thing.
#pragma once

#include <string>
#include <string_view>

namespace pitboss {

inline constexpr std::string_view kNoBreakSpace = "\u00A0";

// In lower case, with ASCII for the spaces, dashes and signs of web pages and word processors.
std::string plain_spelling(std::string_view text);

// Of a key or a column: " Decks_Left" and "decks left" are both "decks-left".
std::string plain_name(std::string_view text);

}  // namespace pitboss
