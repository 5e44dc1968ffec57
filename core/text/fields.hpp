#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pitboss {

inline constexpr std::string_view kFieldSeparators = ",;\t";

// The fields of one CSV line, without their quotes or the spaces around them. Any character of
// `separators` ends a field.
std::vector<std::string> split_fields(const std::string& line, std::string_view separators);

// The separator with which some line first reads as a header.
std::optional<std::string> find_separator(
    const std::vector<std::string>& lines,
    const std::function<bool(const std::vector<std::string>&)>& is_header);

// A plain number that may have a sign, such as "+3" or "-0.5".
std::optional<double> parse_number(std::string_view text);
// One that is whole, such as "+3" or a spreadsheet's "3.0", and from `least` to `most`.
std::optional<int> parse_whole(std::string_view text, int least, int most);

}  // namespace pitboss
