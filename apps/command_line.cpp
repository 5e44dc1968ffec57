#include "apps/command_line.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/value_semantic.hpp>

#include "apps/config/keys.hpp"
#include "apps/suggest.hpp"
#include "core/input_error.hpp"
#include "core/text/lines.hpp"

namespace pitboss {
namespace {

namespace po = boost::program_options;

const Command& command_called(const std::string& typed) {
  const std::string wanted = boost::to_lower_copy(typed);
  if (const Command* command = find_command(wanted)) return *command;
  std::vector<std::string> names;
  for (const Command& command : commands()) names.emplace_back(command.name);
  throw InputError(fmt::format("'{}' is no command; did you mean {}? See pitboss --help",
                               excerpt(typed), nearest(wanted, names)));
}

[[noreturn]] void refuse_unknown(const std::string& flag, const std::vector<std::string>& known) {
  for (const Command& command : commands()) {
    for (const Flag& its : command.flags) {
      if (its.name != flag) continue;
      throw InputError(
          fmt::format("--{} belongs to the command {}; leave it out", flag, command.name));
    }
  }
  throw InputError(
      fmt::format("unknown option --{}; did you mean --{}?", excerpt(flag), nearest(flag, known)));
}

std::vector<po::option> parse_options(const Command& command,
                                      const std::vector<std::string>& arguments) {
  po::options_description options;
  std::vector<std::string> known = key_names();
  for (const std::string& key : known) options.add_options()(key.c_str(), po::value<std::string>());
  for (const std::vector<Flag>* flags : {&common_flags(), &command.flags}) {
    for (const Flag& flag : *flags) {
      const std::string& name = known.emplace_back(flag.name);
      options.add_options()(name.c_str(), new po::untyped_value(flag.value.empty()));
    }
  }
  // No abbreviations, and no short options: "-1" is a value.
  namespace style = po::command_line_style;
  try {
    std::vector<po::option> parsed = po::command_line_parser(arguments)
                                         .options(options)
                                         .style(style::allow_long | style::long_allow_adjacent |
                                                style::long_allow_next | style::case_insensitive)
                                         .allow_unregistered()
                                         .run()
                                         .options;
    for (po::option& option : parsed) {
      boost::to_lower(option.string_key);
      if (option.unregistered) refuse_unknown(option.string_key, known);
    }
    return parsed;
  } catch (const po::error& error) {
    throw InputError(fmt::format("{}; see pitboss {} --help", error.what(), command.name));
  }
}

// The last of a repeated flag wins, unless it may have been meant to add a candidate.
void add_key(Invocation& invocation, const Setting& setting) {
  if (invocation.command->operand != Operand::config) {
    throw InputError(fmt::format("--{}: {} takes no config keys; leave it out", setting.key,
                                 invocation.command->name));
  }
  if (invocation.keys.contains(setting.key) && invocation.command->run == sweep &&
      find_key(setting.key)->takes_alternatives()) {
    throw InputError(
        fmt::format("--{} is given twice; give it once, with | between alternatives", setting.key));
  }
  invocation.keys[setting.key] = setting;
}

void add_positional(Invocation& invocation, const std::string& word) {
  if (word == "-h") {
    invocation.flags["help"];
  } else if (invocation.command->operand == Operand::none) {
    throw InputError(fmt::format("unexpected '{}'; leave it out", word));
  } else if (invocation.config) {
    throw InputError(fmt::format(
        "unexpected '{0}' after the {1} '{2}'; give one {1}, and quote values that hold spaces",
        word, invocation.command->operand == Operand::result ? "result" : "config",
        *invocation.config));
  } else {
    invocation.config = word;
  }
}

}  // namespace

Invocation parse_command_line(const std::vector<std::string>& arguments) {
  if (arguments.empty()) {
    throw InputError("no command; try 'pitboss sweep textbook', or see pitboss --help");
  }
  Invocation invocation;
  const std::string first = boost::to_lower_copy(arguments.front());
  if (first == "--version") {
    invocation.flags["version"];
    return invocation;
  }
  if (first == "--help" || first == "-h" || first == "help") {
    invocation.flags["help"];
    if (arguments.size() > 1) invocation.command = &command_called(arguments[1]);
    return invocation;
  }

  invocation.command = &command_called(arguments.front());
  for (const po::option& option :
       parse_options(*invocation.command, {arguments.begin() + 1, arguments.end()})) {
    const std::string& name = option.string_key;
    const std::string value = option.value.empty() ? "" : option.value.front();
    if (name.empty()) {
      add_positional(invocation, value);
    } else if (value.starts_with("--")) {
      throw InputError(fmt::format("--{} needs a value before {}", name, value));
    } else if (find_key(name) != nullptr) {
      add_key(invocation, {.key = name, .value = value});
    } else {
      invocation.flags[name] = value;
    }
  }
  return invocation;
}

}  // namespace pitboss
