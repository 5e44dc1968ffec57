#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pitboss {

// The lines of UTF-8 text, without a byte-order mark or their ends (LF, CRLF or CR). Throws
// InputError, naming `source`, if the text holds NUL bytes.
std::vector<std::string> split_lines(std::string_view text, const std::string& source);

// As much of the user's text as suits a message, with control characters spelled out.
std::string excerpt(std::string_view text);

}  // namespace pitboss
