#include <fmt/format.h>

#include <exception>
#include <string>
#include <vector>

#include "apps/command_line.hpp"
#include "apps/commands/context.hpp"
#include "apps/files.hpp"
#include "apps/help.hpp"
#include "core/input_error.hpp"
#include "search/workers.hpp"

namespace pitboss {
namespace {

void obey(const std::vector<std::string>& arguments) {
  const Invocation invocation = parse_command_line(arguments);
  if (invocation.has("version")) return print(version_text());
  if (invocation.has("help")) return print(help_text(invocation.command));
  Context context(invocation);
  with_threads(context.config().resources().threads, [&] { invocation.command->run(context); });
}

int fail(const std::exception& error, int status) {
  std::fputs(fmt::format("pitboss: {}\n", error.what()).c_str(), stderr);
  return status;
}

}  // namespace
}  // namespace pitboss

int main(int argc, char** argv) {
  try {
    pitboss::obey({argv + 1, argv + argc});
    return 0;
  } catch (const pitboss::InputError& error) {
    return pitboss::fail(error, 2);
  } catch (const std::exception& error) {
    return pitboss::fail(error, 1);
  }
}
