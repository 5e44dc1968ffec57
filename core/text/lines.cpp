#include "core/text/lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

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
  std::string shown;
  for (const unsigned char byte : text) {
    // Never in the middle of a UTF-8 character, which has up to three bytes after its first.
    const bool continues = (byte & 0xC0) == 0x80;
    if (shown.size() >= kShown + (continues ? 3 : 0)) return shown + "...";
    const bool control = std::iscntrl(byte) != 0 && byte != '\t';
    shown += control ? fmt::format("\\x{:02x}", byte) : std::string(1, static_cast<char>(byte));
  }
  return shown;
}

}  // namespace pitboss
