// What the user typed, sorted into its parts but not yet interpreted.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "apps/commands/commands.hpp"
#include "apps/config/setting.hpp"

namespace pitboss {

struct Invocation {
  const Command* command = nullptr;   // null only with --help or --version
  std::optional<std::string> config;  // or the saved result
  Settings keys;
  std::map<std::string, std::string> flags;

  bool has(const std::string& flag) const { return flags.contains(flag); }
};

Invocation parse_command_line(const std::vector<std::string>& arguments);

}  // namespace pitboss
