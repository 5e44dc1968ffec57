#include "apps/launch/signals.hpp"

#include <array>
#include <atomic>
#include <csignal>
#include <cstdint>
#include <ctime>
#include <utility>

namespace pitboss {
namespace {

constexpr std::array<std::pair<int, const char*>, 4> kStopSignals = {
    {{SIGINT, "SIGINT"}, {SIGTERM, "SIGTERM"}, {SIGUSR1, "SIGUSR1"}, {SIGHUP, "SIGHUP"}}};

std::atomic<int> first_signal;
std::atomic<std::int64_t> first_at;

std::int64_t milliseconds() {
  timespec now{};
  ::clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
}

// One request often arrives twice, sent to the process and to its group.
void note_signal(int signal) {
  const std::int64_t now = milliseconds();
  if (std::int64_t first = 0; first_at.compare_exchange_strong(first, now)) {
    first_signal = signal;
  } else if (signal == SIGINT && now - first >= 1000) {
    std::signal(SIGINT, SIG_DFL);
    std::raise(SIGINT);
  }
}

}  // namespace

void catch_stop_signals() {
  struct sigaction noting {};
  noting.sa_handler = note_signal;
  noting.sa_flags = SA_RESTART;
  for (const auto& [signal, name] : kStopSignals) {
    struct sigaction before {};
    ::sigaction(signal, nullptr, &before);
    const bool under_nohup = signal == SIGHUP && before.sa_handler == SIG_IGN;
    if (!under_nohup) ::sigaction(signal, &noting, nullptr);
  }
  // A file past `ulimit -f` then fails like one on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
}

int caught_signal() { return first_signal; }

std::string signal_name(int signal) {
  for (const auto& [number, name] : kStopSignals) {
    if (number == signal) return name;
  }
  return "signal " + std::to_string(signal);
}

}  // namespace pitboss
