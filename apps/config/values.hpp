// Strict readers of what users type. Each gives nothing unless the whole text is a value in range.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "search/space.hpp"

namespace pitboss {

// "2000000", "2e6", "2M", "1.5k".
std::optional<std::uint64_t> parse_count(std::string_view text, std::uint64_t least,
                                         std::uint64_t most);
// "0.5", "5e-1", "50%".
std::optional<double> parse_real(std::string_view text, double least, double most);
// "3:2", "3/2", "3 to 2", "1.5", "150%"; above zero, in lowest terms, and those at most `most`.
std::optional<Ratio> parse_ratio(std::string_view text, int most);

inline constexpr int kLowestThreshold = 4;
// One or ten parts with commas, each "15" or "12..21". Throws InputError for an empty range.
std::optional<TotalRange> parse_totals(std::string_view text);

// "A 7 K 10", with spaces or commas. Throws InputError, naming `flag`, for anything else.
std::vector<Card> parse_cards(const std::string& text, std::string_view flag);

// The parts between the separators, trimmed.
std::vector<std::string> split_trimmed(std::string_view text, char separator);
// Those between bars. Throws InputError if there are more than `most`.
std::vector<std::string> split_alternatives(std::string_view text, std::size_t most);

}  // namespace pitboss
