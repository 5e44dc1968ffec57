#include "core/text/lines.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/input_error.hpp"

namespace pitboss {

std::vector<std::string> split_lines(std::string_view text, const std::string& source) {
  if (text.find('\0') != std::string_view::npos) {
    throw InputError(source +
                     ": holds NUL bytes, as UTF-16 and binary files do; save it as UTF-8 text");
  }
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());

  std::vector<std::string> lines;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(end);
    if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  }
  return lines;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kShown = 100;
  return text.size() <= kShown ? std::string(text) : fmt::format("{:.{}}...", text, kShown);
}

}  // namespace pitboss
