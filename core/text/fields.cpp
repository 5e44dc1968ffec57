#include "core/text/fields.hpp"

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <boost/tokenizer.hpp>
#include <charconv>
#include <cmath>

namespace pitboss {

std::vector<std::string> split_fields(const std::string& line, std::string_view separators) {
  // A quote that is never closed would swallow the rest of the line.
  const std::string quote = std::ranges::count(line, '"') % 2 == 0 ? "\"" : "";
  const std::string no_escape;
  using Syntax = boost::escaped_list_separator<char>;
  const Syntax syntax(no_escape, std::string(separators), quote);
  std::vector<std::string> fields;
  for (const std::string& field : boost::tokenizer<Syntax>(line, syntax)) {
    fields.push_back(boost::trim_copy(field));
  }
  return fields;
}

std::optional<std::string> find_separator(
    const std::vector<std::string>& lines,
    const std::function<bool(const std::vector<std::string>&)>& is_header) {
  for (const std::string& line : lines) {
    for (const char candidate : kFieldSeparators) {
      std::string separator(1, candidate);
      if (is_header(split_fields(line, separator))) return separator;
    }
  }
  return std::nullopt;
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end() || !std::isfinite(number)) return std::nullopt;
  return number;
}

std::optional<int> parse_whole(std::string_view text, int least, int most) {
  const std::optional<double> number = parse_number(text);
  if (!number || *number != std::round(*number) || *number < least || *number > most)
    return std::nullopt;
  return static_cast<int>(*number);
}

}  // namespace pitboss
