#include "core/text/spelling.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <cctype>
#include <utility>

namespace pitboss {

std::string plain_spelling(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kTypography = {
      {{kNoBreakSpace, " "},
       {"\u2013", "-"},
       {"\u2014", "-"},
       {"\u2212", "-"},
       {"\u2264", "<="},
       {"\u2265", ">="}}};
  std::string plain;
  for (const unsigned char letter : text) plain += static_cast<char>(std::tolower(letter));
  for (const auto& [fancy, simple] : kTypography) boost::replace_all(plain, fancy, simple);
  return plain;
}

std::string plain_name(std::string_view text) {
  std::string name = boost::trim_copy(plain_spelling(text));
  std::ranges::replace_if(
      name, [](char letter) { return letter == ' ' || letter == '_'; }, '-');
  return name;
}

}  // namespace pitboss
