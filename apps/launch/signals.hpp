// Signals that ask a run to stop.
#pragma once

#include <string>

namespace pitboss {

// From now on SIGINT, SIGTERM, SIGUSR1 and SIGHUP are only noted. A further SIGINT, a second or
// more after the first signal, ends the process at once.
void catch_stop_signals();
// The first, or 0.
int caught_signal();

// "SIGINT".
std::string signal_name(int signal);

}  // namespace pitboss
