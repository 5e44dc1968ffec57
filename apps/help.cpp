#include "apps/help.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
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
  std::string text = fmt::format(
      "\nKeys, as --section.key VALUE or under [section] in CONFIG.\n{}\n", kAlternatives);
  for (const Key& key : keys()) text += entry(key.name, meaning(key));
  return text;
}

std::string overview() {
  std::string text = fmt::format(
      "pitboss {}.\n\n"
      "Usage: pitboss COMMAND [CONFIG] [--section.key VALUE]... [OPTION]...\n\nCommands:\n",
      kPurpose);
  for (const Command& command : commands())
    text += entry(command.name, std::string(command.summary));
  text += "\nCONFIG is an INI file, or one of these presets:\n";
  for (const Preset& preset : presets()) text += entry(preset.name, std::string(preset.summary()));
  return text + "\nOptions:\n" + flags_text(common_flags());
}

}  // namespace

std::string meaning(const Key& key) {
  const Json usual = key.echo({});
  return fmt::format("{}: {}{}", key.help, key.expects,
                     usual.is_null() ? "" : " [" + setting_text(usual) + "]");
}

std::string usage(const Command& command) {
  constexpr std::array<std::string_view, 3> kByOperand = {
      " [CONFIG] [--section.key VALUE]... [OPTION]...", " RESULT.json [OPTION]...", ""};
  return fmt::format("pitboss {}{}", command.name,
                     kByOperand.at(static_cast<int>(command.operand)));
}

std::string help_text(const Command* command) {
  if (command == nullptr) return overview() + keys_text();
  return fmt::format("pitboss {} {}.\n\nUsage: {}\n\nExamples:\n  {}\n\nOptions:\n{}{}",
                     command->name, command->summary, usage(*command),
                     fmt::join(command->examples, "\n  "), flags_text(flags_of(*command)),
                     command->operand == Operand::config ? keys_text() : "");
}

std::string version_text() {
  return fmt::format("pitboss {}\nbackends: {}\nchosen here: {}{}\n", PITBOSS_VERSION,
                     names_of(built_backends()), name(fastest_cpu_backend()),
                     is_available(Backend::cuda) ? "; run.backend = cuda would use the GPU" : "");
}

}  // namespace pitboss
