#include "apps/page/recipe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>
#include <string_view>

#include "apps/commands/commands.hpp"
#include "apps/config/keys.hpp"

namespace pitboss {
namespace {

std::string shell_word(const std::string& text) {
  const auto plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("+,-./:_").find(letter) != std::string::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, plain)) return text;
  return "'" + boost::replace_all_copy(text, "'", "'\\''") + "'";
}

void add_keys(std::vector<std::string>& parts, const Config& config, const Command& command) {
  const Config defaults;
  for (const Key& key : keys()) {
    const Json value = key.echo(config);
    const bool unused = key.section() == "search" && command.run != sweep &&
                        (key.short_name() == "hard" || key.short_name() == "soft");
    const bool usual = value == key.echo(defaults) && key.name != "run.seed";
    if (unused || usual || value.is_null() || !key.changes_results()) continue;
    parts.push_back(fmt::format("--{} {}", key.name, shell_word(setting_text(value))));
  }
}

}  // namespace

std::vector<std::string> command_to_reproduce(const Findings& findings) {
  const Command& command = *find_command(findings.command());
  std::vector<std::string> parts = {"pitboss", findings.command()};
  if (command.operand == Operand::result) {
    parts.push_back(shell_word(findings.option("result").value_or("RESULT.json")));
  } else {
    add_keys(parts, findings.config, command);
  }
  for (const Flag& flag : command.flags) {
    const std::optional<std::string> value = findings.option(std::string(flag.name));
    if (!value) continue;
    parts.push_back(
        fmt::format("--{}{}", flag.name, flag.value.empty() ? "" : " " + shell_word(*value)));
  }
  return parts;
}

std::vector<std::string> config_sections(const Findings& findings) {
  std::vector<std::string> sections;
  for (const auto& section : findings.fields.at("config").items()) {
    std::string lines;
    for (const auto& key : section.value().items()) {
      if (key.value().is_null()) continue;
      lines += fmt::format("\n{} = {}", key.key(), setting_text(key.value()));
    }
    if (!lines.empty()) sections.push_back(fmt::format("[{}]{}", section.key(), lines));
  }
  return sections;
}

}  // namespace pitboss
