#include "apps/help.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "apps/config/keys.hpp"
#include "apps/config/presets.hpp"
#include "apps/output/words.hpp"

namespace pitboss {
namespace {

std::string entry(std::string_view term, const std::string& meaning) {
  constexpr int kIndent = 30;
  return fmt::format("  {:<{}}{}", term, kIndent - 2, wrap(meaning, kIndent));
}

std::string flags_text(const std::vector<Flag>& flags) {
  std::string text;
  for (const Flag& flag : flags) {
    text += entry(fmt::format("--{} {}", flag.name, flag.value), std::string(flag.help));
  }
  return text;
}

std::string keys_text() {
  std::string text = "\nKeys, as --section.key VALUE or under [section] in CONFIG:\n";
  for (const Key& key : keys()) {
    const Json usual = key.echo({});
    std::string meaning = fmt::format("{}: {}", key.help, key.expects);
    if (usual.is_boolean()) {
      meaning += usual.get<bool>() ? " [yes]" : " [no]";
    } else if (!usual.is_null()) {
      meaning += fmt::format(" [{}]", plain_text(usual));
    }
    text += entry(key.name, meaning);
  }
  return text;
}

std::string overview() {
  std::string text =
      "pitboss finds the best blackjack strategies, and says how sure it is.\n\n"
      "Usage: pitboss COMMAND [CONFIG] [--section.key VALUE]... [OPTION]...\n\nCommands:\n";
  for (const Command& command : commands())
    text += entry(command.name, std::string(command.summary));
  text += "\nCONFIG is an INI file, or one of these presets:\n";
  for (const Preset& preset : presets()) text += entry(preset.name, std::string(preset.summary()));
  return text + "\nOptions:\n" + flags_text(common_flags());
}

}  // namespace

std::string help_text(const Command* command) {
  if (command == nullptr) return overview() + keys_text();
  return fmt::format(
      "pitboss {0} {1}.\n\nUsage: pitboss {0} [CONFIG] [--section.key VALUE]... [OPTION]...\n\n"
      "Examples:\n  {2}\n\nOptions:\n{3}{4}{5}",
      command->name, command->summary, fmt::join(command->examples, "\n  "),
      flags_text(command->flags), flags_text(common_flags()), keys_text());
}

std::string version_text() {
  return fmt::format("pitboss {}\nbackends: {}\nfastest processor backend here: {}\n",
                     PITBOSS_VERSION, names_of(built_backends()), name(fastest_cpu_backend()));
}

}  // namespace pitboss
