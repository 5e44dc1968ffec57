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

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end() || !std::isfinite(number)) return std::nullopt;
  return number;
}

}  // namespace pitboss
