#include "apps/suggest.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace pitboss {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t edits =
          std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter == b[j - 1] ? 0 : 1)});
      diagonal = std::exchange(row[j], edits);
    }
  }
  return row.back();
}

std::string_view without_section(std::string_view name) { return name.substr(name.find('.') + 1); }

}  // namespace

std::string nearest(std::string_view typed, const std::vector<std::string>& known) {
  typed = typed.substr(0, 100);
  return std::ranges::min(known, std::less(), [typed](std::string_view name) {
    return std::pair(edit_distance(without_section(typed), without_section(name)),
                     edit_distance(typed, name));
  });
}

}  // namespace pitboss
