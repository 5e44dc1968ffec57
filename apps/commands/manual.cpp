#include <fmt/format.h>

#include "apps/commands/context.hpp"
#include "apps/config/keys.hpp"
#include "apps/config/presets.hpp"
#include "apps/help.hpp"

namespace pitboss {
namespace {

// A line of text that roff prints as it is, so that it can be copied to a shell.
std::string line(std::string_view text) {
  std::string roff = "\\&";
  for (const char letter : text) {
    switch (letter) {
      case '\\': roff += "\\e"; break;
      case '-': roff += "\\-"; break;
      case '\'': roff += "\\(aq"; break;
      case '^': roff += "\\(ha"; break;
      default: roff += letter;
    }
  }
  return roff + '\n';
}

std::string item(std::string_view term, std::string_view meaning) {
  return fmt::format(".TP\n.B {}{}", line(term), line(meaning));
}

std::string items(const std::vector<Flag>& flags) {
  std::string roff;
  for (const Flag& flag : flags)
    roff += item(fmt::format("--{} {}", flag.name, flag.value), flag.help);
  return roff;
}

std::string section(const Command& command) {
  std::string roff =
      fmt::format(".SS {}\n{}{}.PP\n.EX\n", command.name,
                  line(fmt::format("This {}.", command.summary)), items(command.flags));
  for (const std::string_view example : command.examples) roff += line(example);
  return roff + ".EE\n";
}

}  // namespace

void manual(Context& /*context*/) {
  std::string roff = fmt::format(
      ".TH PITBOSS 1 \"\" \"pitboss {}\"\n.nh\n.ad l\n.SH NAME\npitboss \\- {}\n.SH "
      "SYNOPSIS\n.nf\n",
      PITBOSS_VERSION, kPurpose);
  for (const Command& command : commands()) roff += line(usage(command));
  roff += ".fi\n.SH DESCRIPTION\n" +
          line(
              "CONFIG is an INI file or the name of a preset. Each key can be set there, under its "
              "[section], or as a flag, and the flag wins. The result goes to standard output, and "
              "progress and messages to standard error. Defaults are in brackets.") +
          ".SH COMMANDS\n";
  for (const Command& command : commands()) roff += section(command);
  roff += ".SH OPTIONS\n" + items(common_flags()) + ".SH KEYS\n" + line(kAlternatives);
  for (const Key& key : keys()) roff += item(key.name, meaning(key));
  roff += ".SH PRESETS\n";
  for (const Preset& preset : presets()) roff += item(preset.name, preset.summary());
  print(roff + ".SH ENVIRONMENT\n" + item("NO_COLOR", "turns colours off") + ".SH EXIT STATUS\n" +
        item("0", "done") + item("1", "any other failure") +
        item("2", "bad usage, config or input file") + item("128 + N", "stopped by signal N") +
        ".SH FILES\n" +
        item("PREFIX/share/pitboss/configs", "copies of the presets, to start a config from") +
        item("PREFIX/share/doc/pitboss", "the full manual, and a guide for students"));
}

}  // namespace pitboss
