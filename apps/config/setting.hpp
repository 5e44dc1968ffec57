#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace pitboss {

// A key's value as the user wrote it, and where.
struct Setting {
  std::string key;
  std::string value;
  std::string place{};             // "my.ini: line 4"; empty for a flag
  std::filesystem::path folder{};  // what a path in the value is relative to

  bool is_flag() const { return place.empty(); }
  // For the start of a message.
  std::string describe() const;
  // Throws InputError.
  [[noreturn]] void refuse(const std::string& cause) const;
};

using Settings = std::map<std::string, Setting>;

}  // namespace pitboss
