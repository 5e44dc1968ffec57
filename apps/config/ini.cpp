// Boost's INI reader reports no line numbers, refuses `;` comments and cuts a path at `#`.
#include "apps/config/ini.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>

#include "apps/config/keys.hpp"
#include "apps/suggest.hpp"
#include "core/input_error.hpp"
#include "core/text/lines.hpp"
#include "core/text/spelling.hpp"

namespace pitboss {
namespace {

std::string with_plain_spaces(const std::string& line) {
  return boost::replace_all_copy(line, kNoBreakSpace, " ");
}

bool is_quote(char letter) { return letter == '"' || letter == '\''; }

// A comment begins its line or follows a space, and is outside a quoted value.
std::string without_comment(const std::string& line) {
  const auto comment_from = [&](std::size_t from) {
    std::size_t at = line.find_first_of("#;", from);
    while (at != std::string::npos && at > 0 && line[at - 1] != ' ' && line[at - 1] != '\t') {
      at = line.find_first_of("#;", at + 1);
    }
    return at;
  };
  std::size_t comment = comment_from(0);
  const std::size_t value = line.find_first_not_of(" \t", line.find_first_of("=:") + 1);
  if (value < std::min(comment, line.size()) && is_quote(line[value])) {
    comment = comment_from(std::max(value, line.find(line[value], value + 1) + 1));
  }
  return boost::trim_copy(line.substr(0, comment));
}

std::string unquoted(const std::string& value) {
  const bool quoted = value.size() >= 2 && is_quote(value.front()) &&
                      value.find(value.front(), 1) == value.size() - 1;
  return quoted ? value.substr(1, value.size() - 2) : value;
}

// Words above the first section are a title, unless they look like a setting or a section.
bool is_title(const std::string& line) {
  const std::string word = plain_name(line.substr(0, line.find_first_of(" \t:]")));
  const bool name_and_value = line.find(':') == word.size() && std::ranges::count(line, ' ') <= 1;
  return line.find('=') == std::string::npos && !line.ends_with(']') && !name_and_value &&
         std::ranges::none_of(keys(), [&](const Key& key) {
           return key.name == word || key.name.ends_with("." + word);
         });
}

std::string read_section(const std::string& line, const std::string& place) {
  if (!line.ends_with(']')) {
    throw InputError(place + ": write a section's name alone on its line, such as [rules]");
  }
  std::string section = plain_name(line.substr(1, line.size() - 2));
  std::vector<std::string> sections;
  for (const Key& key : keys()) sections.emplace_back(key.section());
  if (std::ranges::count(sections, section) == 0) {
    throw InputError(fmt::format("{}: unknown section [{}]; did you mean [{}]?", place,
                                 excerpt(section), nearest(section, sections)));
  }
  return section;
}

// Text from a web page has no-break spaces, but so may a file's name. This puts them back in a
// value.
std::string as_written(const std::string& value, const std::string& raw) {
  const std::string spaced = with_plain_spaces(raw);
  const std::size_t begin = spaced.find(value, spaced.find_first_of("=:") + 1);
  std::string written;
  for (std::size_t at = 0, in_raw = 0; at < begin + value.size(); ++at) {
    const std::size_t bytes = raw[in_raw] == spaced[at] ? 1 : kNoBreakSpace.size();
    if (at >= begin) written.append(raw, in_raw, bytes);
    in_raw += bytes;
  }
  return written;
}

Setting read_setting(const std::string& line, const std::string& section,
                     const std::string& place) {
  const std::size_t split = line.find_first_of("=:");
  if (split == std::string::npos) {
    throw InputError(
        fmt::format("{}: '{}' is no setting; write key = value, or begin a comment with #", place,
                    excerpt(line)));
  }
  std::string key = plain_name(line.substr(0, split));
  if (key.find('.') == std::string::npos && !section.empty()) key = section + "." + key;
  if (find_key(key) == nullptr) {
    const Key& meant = *find_key(nearest(key, key_names()));
    throw InputError(fmt::format("{}: unknown key {}; did you mean {}, under [{}]?", place,
                                 excerpt(key), meant.name, meant.section()));
  }
  return {.key = key, .value = unquoted(boost::trim_copy(line.substr(split + 1))), .place = place};
}

}  // namespace

Settings parse_ini(std::string_view text, const std::string& source,
                   const std::filesystem::path& folder) {
  Settings settings;
  std::string section;
  bool titled = false;
  int number = 0;
  for (const std::string& raw : split_lines(text, source)) {
    const std::string place = fmt::format("{}: line {}", source, ++number);
    const std::string line = without_comment(with_plain_spaces(raw));
    if (line.empty()) continue;
    if (line.starts_with('[')) {
      section = read_section(line, place);
    } else if (section.empty() && settings.empty() && is_title(line)) {
      titled = true;
    } else {
      Setting setting = read_setting(line, section, place);
      if (find_key(setting.key)->names_files()) setting.value = as_written(setting.value, raw);
      setting.folder = folder;
      const auto [first, added] = settings.emplace(setting.key, setting);
      if (added) continue;
      throw InputError(fmt::format("{}: {} is already set at {}; keep one", place, setting.key,
                                   first->second.place));
    }
  }
  if (titled && settings.empty()) {
    throw InputError(source +
                     ": no line is a setting; a config has lines such as decks = 6 under [rules]");
  }
  return settings;
}

}  // namespace pitboss
