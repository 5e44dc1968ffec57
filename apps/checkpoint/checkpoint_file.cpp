#include "apps/checkpoint/checkpoint_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "apps/checkpoint/identity.hpp"
#include "apps/output/numbers.hpp"
#include "apps/output/progress_line.hpp"
#include "core/input_error.hpp"

namespace pitboss {
namespace {

namespace fs = std::filesystem;

// The time between saves, given what one takes. Only the default gives way to a slow one.
double interval_for(const Config& config, double seconds_to_save) {
  constexpr double kLeastInterval = 0.01;
  constexpr double kLargestShareOfTheRun = 0.005;
  const bool chosen = config.given.contains("run.checkpoint-every");
  return std::max(config.run.checkpoint_every,
                  chosen ? kLeastInterval : seconds_to_save / kLargestShareOfTheRun);
}

}  // namespace

CheckpointFile::CheckpointFile(const Context& context, Search& search)
    : context_(context),
      search_(search),
      name_(context.config().run.checkpoint.string()),
      file_("run.checkpoint", name_),
      identity_(identity_of(context.invocation().command->name, context.config())),
      interval_(interval_for(context.config(), 0)) {
  if (!file_.is_replaceable()) {
    throw InputError(
        fmt::format("run.checkpoint: '{}' is not a plain file; choose another path", name_));
  }
  const bool dry_run = context.has("dry-run");
  if (!dry_run) claim();
  if (fs::exists(file_.path())) {
    resume();
  } else if (!dry_run) {
    write();
  }
  since_save_ = {};
}

void CheckpointFile::save() {
  const Stopwatch stopwatch;
  try {
    write();
    if (std::exchange(last_save_failed_, false)) warn("the checkpoint is being saved again");
  } catch (const std::system_error& error) {
    if (!std::exchange(last_save_failed_, true)) {
      warn(fmt::format("{}; the last good checkpoint is kept", error.what()));
    }
  }
  interval_ = interval_for(context_.config(), stopwatch.seconds());
  since_save_ = {};
}

fs::path CheckpointFile::beside(std::string_view ending) const {
  return file_.path().parent_path() /
         fmt::format(".{}.pitboss-{}", file_.path().filename().string(), ending);
}

void CheckpointFile::claim() {
  const Lock::State state = lock_.emplace(beside("lock")).state();
  if (state == Lock::State::busy) {
    throw InputError(fmt::format(
        "the checkpoint {} is in use by another run; wait for that one, or choose another "
        "run.checkpoint",
        name_));
  }
  if (state == Lock::State::unsupported) {
    context_.note(
        fmt::format("the file system of {} has no locks; let no other run use it at once", name_));
  }
}

void CheckpointFile::resume() {
  std::string remedy = "restore a good copy, or choose another run.checkpoint to start afresh";
  try {
    std::ifstream in(file_.path(), std::ios::binary);
    if (!in) throw InputError(fmt::format("cannot be read: {}", std::strerror(errno)));
    CheckpointReader reader(in);

    remedy = "go back to those settings, or choose another run.checkpoint to start afresh";
    const std::vector<std::string> changes =
        differences(reader.identity(), identity_, search_.extensible() ? "run.sessions" : "");
    if (!changes.empty()) {
      throw InputError(fmt::format("is from a different run: {}", fmt::join(changes, "; ")));
    }
    bookmark_ = reader.bookmark();
    if (search_.extensible() && context_.config().run.sessions < bookmark_.furthest) {
      remedy = "set run.sessions to at least that, or choose another run.checkpoint";
      throw InputError(
          fmt::format("has already played {}", counted(bookmark_.furthest, "session")));
    }
    reader.restore(search_);
  } catch (const InputError& error) {
    throw InputError(fmt::format("the checkpoint {} {}; {}", name_, error.what(), remedy));
  }
  context_.note("resuming from " + name_);
}

// The lock's holder owns the temporary file, so one that a killed run left is simply used again.
void CheckpointFile::write() {
  const bool locked = lock_->state() == Lock::State::held;
  file_.write([&](std::ostream& out) { write_checkpoint(out, identity_, bookmark_, search_); },
              locked ? beside("tmp") : fs::path());
}

}  // namespace pitboss
