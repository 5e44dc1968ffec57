#include <exception>
#include <string>
#include <vector>

#include "apps/command_line.hpp"
#include "apps/commands/context.hpp"
#include "apps/help.hpp"
#include "apps/launch/launch.hpp"
#include "apps/output/output_file.hpp"
#include "apps/output/progress_line.hpp"
#include "core/input_error.hpp"
#include "search/workers.hpp"

namespace pitboss {
namespace {

void obey(const std::vector<std::string>& arguments, Launch& launch) {
  const Invocation invocation = parse_command_line(arguments);
  if (invocation.has("version")) return print(version_text());
  if (invocation.has("help")) return print(help_text(invocation.command));
  Context context(invocation);
  with_threads(launch.settle(context), [&] { invocation.command->run(context); });
}

int take_part(const std::vector<std::string>& arguments, Launch& launch) {
  try {
    launch.join(arguments);
    launch.leads() ? obey(arguments, launch) : launch.follow();
    return launch.status();
  } catch (const InputError& error) {
    // A refused launch is for the leader to report. If another rank failed first, the launcher
    // might end the leader before it had.
    if (!launch.leads()) return 0;
    warn(error.what());
    return 2;
  } catch (const std::exception& error) {
    warn(error.what());
    return 1;
  }
}

}  // namespace
}  // namespace pitboss

int main(int argc, char** argv) {
  pitboss::Launch& launch = pitboss::Launch::current();
  return launch.end(pitboss::take_part({argv + 1, argv + argc}, launch));
}
