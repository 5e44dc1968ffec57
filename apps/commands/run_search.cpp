#include "apps/commands/run_search.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "apps/checkpoint/checkpoint_file.hpp"
#include "apps/launch/launch.hpp"
#include "apps/launch/signals.hpp"
#include "apps/output/numbers.hpp"
#include "apps/output/progress_line.hpp"
#include "apps/output/words.hpp"

namespace pitboss {
namespace {

constexpr int kStatusBeforeSignals = 128;

int stop_signal() {
  return caught_signal() != 0 ? caught_signal() : Launch::current().team().signal();
}

void show_traffic(const Traffic& traffic) {
  warn(fmt::format(
      "stage: {} candidates, {} sessions, {:.4f} s, of which {:.4f} s gathering; order {} bytes, "
      "tallies {} bytes, {} claims",
      traffic.candidates, traffic.sessions, traffic.seconds, traffic.seconds_after_play,
      traffic.order_bytes, traffic.tally_bytes, traffic.claims));
}

void report_stop(const std::optional<Effort>& effort, const CheckpointFile* checkpoint) {
  std::string outlook = "with run.checkpoint set, a run can be resumed";
  if (checkpoint != nullptr) {
    outlook =
        fmt::format("the same command resumes from {}{}",
                    checkpoint->last_save_failed() ? "the last good " : "", checkpoint->name());
  }
  warn(fmt::format("stopped by {} {}; {}", signal_name(stop_signal()),
                   effort ? fmt::format("at {}, so the result is partial", percent(effort->done, 1))
                          : "before there was any result",
                   outlook));
}

}  // namespace

std::optional<Effort> run_search(const Context& context, Search& search, const std::string& plan,
                                 const std::function<std::string()>& status) {
  const Resources resources = context.config().resources();
  const bool long_run = context.command().length == Length::long_run;
  Launch& launch = Launch::current();
  Supervision supervision;
  if (long_run) supervision.team = &launch.team();

  std::unique_ptr<CheckpointFile> checkpoint;
  if (long_run && !context.has("dry-run")) catch_stop_signals();
  if (long_run && !context.config().run.checkpoint.empty()) {
    checkpoint = std::make_unique<CheckpointFile>(context, search);
    supervision.bookmark = &checkpoint->bookmark();
    supervision.save = [&] { checkpoint->save(); };
    supervision.seconds_until_save = [&] { return checkpoint->seconds_until_save(); };
  }
  if (context.has("dry-run")) {
    print(plan + describe(forecast(search, resources, supervision)));
    return std::nullopt;
  }

  if (std::getenv("PITBOSS_TRAFFIC") != nullptr) launch.team().after_stage = show_traffic;
  ProgressLine line(!context.has("quiet"), checkpoint || launch.team().ranks() > 1);
  supervision.report = [&](const Progress& progress) { line.show(progress, status); };
  supervision.should_stop = [] { return stop_signal() != 0; };
  const std::optional<Effort> effort = run_supervised(search, resources, supervision);

  if (!effort || effort->partial) {
    report_stop(effort, checkpoint.get());
    launch.fail_with(kStatusBeforeSignals + stop_signal());
  }
  // A script must not take it that the work is safe.
  if (checkpoint && checkpoint->last_save_failed()) launch.fail_with(EXIT_FAILURE);
  return effort;
}

}  // namespace pitboss
