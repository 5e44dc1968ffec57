#include "apps/output/progress_line.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <utility>

#include "apps/output/numbers.hpp"

namespace pitboss {
namespace {

constexpr double kSecondsBetweenUpdates = 0.2;
constexpr double kSecondsBetweenLogLines = 60;

bool line_is_showing = false;

void clear_line() {
  if (std::exchange(line_is_showing, false)) std::fputs("\r\033[K", stderr);
}

}  // namespace

ProgressLine::ProgressLine(bool wanted, bool logged)
    : terminal_(::isatty(STDERR_FILENO) == 1), enabled_(wanted && (terminal_ || logged)) {}

ProgressLine::~ProgressLine() { clear_line(); }

void ProgressLine::show(const Progress& progress, const std::function<std::string()>& status) {
  const auto& [done, effort, seconds_left] = progress;
  const double pause = terminal_ ? kSecondsBetweenUpdates : kSecondsBetweenLogLines;
  if (!enabled_ || effort.seconds < shown_at_ + pause) return;
  shown_at_ = effort.seconds;
  const std::string standing = status ? status() : "";
  const std::string line = fmt::format("{}{}{} done, {} left, {} rounds a second", standing,
                                       standing.empty() ? "" : "; ", percent(done, 1),
                                       duration(seconds_left), rough(effort.rounds_per_second()));
  if (!terminal_) return warn(line);
  clear_line();
  std::fputs(line.c_str(), stderr);
  line_is_showing = true;
}

void warn(const std::string& message) {
  clear_line();
  std::fputs(fmt::format("pitboss: {}\n", message).c_str(), stderr);
}

}  // namespace pitboss
