#include <fmt/format.h>

#include <map>

#include "apps/commands/context.hpp"
#include "apps/config/keys.hpp"
#include "apps/config/presets.hpp"
#include "apps/config/values.hpp"

namespace pitboss {
namespace {

// The single words in a list such as "a CSV file, or basic; in a sweep...", and FILE if it has one.
std::string choices_in(std::string_view list) {
  list = list.substr(0, list.find(';'));
  std::string words;
  for (std::string part : split_trimmed(list, ',')) {
    if (part.starts_with("or ")) part.erase(0, 3);
    if (part.find_first_of(" :") == std::string::npos) words += part + ' ';
  }
  return words + (list.find("file") == std::string_view::npos ? "" : "FILE");
}

std::string flag_words(const Command& command) {
  std::string words;
  for (const Flag& flag : flags_of(command)) words += fmt::format("--{} ", flag.name);
  if (command.operand != Operand::config) return words;
  for (const Key& key : keys()) words += fmt::format("--{} ", key.name);
  return words;
}

std::string operand_words(const Command& command) {
  if (command.operand != Operand::config) return command.operand == Operand::result ? "FILE" : "";
  std::string words;
  for (const Preset& preset : presets()) words += fmt::format("{} ", preset.name);
  return words + "FILE";
}

}  // namespace

void completion(Context& /*context*/) {
  std::map<std::string, std::string> topics = {{"commands", "--help --version"}};
  for (const Command& command : commands()) {
    topics["commands"] += fmt::format(" {}", command.name);
    topics[fmt::format("flags of {}", command.name)] = flag_words(command);
    topics[fmt::format("operand of {}", command.name)] = operand_words(command);
    for (const Flag& flag : flags_of(command)) {
      if (flag.value.empty()) continue;
      topics[fmt::format("--{}", flag.name)] = flag.writes_file() ? "FILE" : choices_in(flag.help);
    }
  }
  for (const Key& key : keys()) topics[fmt::format("--{}", key.name)] = choices_in(key.expects);

  std::string script = "_pitboss_words() {\n  case $1 in\n";
  for (const auto& [topic, words] : topics) {
    script += fmt::format("    '{}') echo '{}' ;;\n", topic, words);
  }
  const std::map<std::string, std::string> files = {
#include "completion.inc"
  };
  print(script + "    *) return 1 ;;\n  esac\n}\n\n" + files.at("pitboss.bash"));
}

}  // namespace pitboss
