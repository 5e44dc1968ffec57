#include "apps/output/progress_line.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>

#include "apps/output/numbers.hpp"

namespace pitboss {
namespace {

constexpr const char* kClearLine = "\r\033[K";
constexpr double kSecondsBetweenUpdates = 0.2;

}  // namespace

ProgressLine::ProgressLine(bool wanted) : enabled_(wanted && ::isatty(STDERR_FILENO) == 1) {}

ProgressLine::~ProgressLine() {
  if (shown_at_ > 0) std::fputs(kClearLine, stderr);
}

void ProgressLine::show(const Progress& progress, const std::string& status) {
  const auto& [done, effort, seconds_left] = progress;
  if (!enabled_ || effort.seconds < shown_at_ + kSecondsBetweenUpdates) return;
  shown_at_ = effort.seconds;
  const std::string line = fmt::format("{}{}{}{} done, {} left, {} rounds a second", kClearLine,
                                       status, status.empty() ? "" : "; ", percent(done, 1),
                                       duration(seconds_left), rough(effort.rounds_per_second()));
  std::fputs(line.c_str(), stderr);
}

}  // namespace pitboss
