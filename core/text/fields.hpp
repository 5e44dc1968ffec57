#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pitboss {

inline constexpr std::string_view kFieldSeparators = ",;\t";

// The fields of one CSV line, without their quotes or the spaces around them. Any character of
// `separators` ends a field.
std::vector<std::string> split_fields(const std::string& line, std::string_view separators);

// A plain number that may have a sign, such as "+3" or "-0.5".
std::optional<double> parse_number(std::string_view text);

}  // namespace pitboss
