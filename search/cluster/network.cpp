#include "search/cluster/network.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

#include "search/stopwatch.hpp"

namespace pitboss {

// MPI's own waiting spins, which would take a core from the threads that play.
Message receive(Network& network, Topic topic) {
  constexpr double kShortestNap = 20e-6;
  constexpr double kLongestNap = 2e-3;
  constexpr double kShareOfTheWait = 1.0 / 16;
  const Stopwatch waited;
  for (;;) {
    if (std::optional<Message> message = network.try_receive(topic)) return std::move(*message);
    std::this_thread::sleep_for(std::chrono::duration<double>(
        std::clamp(waited.seconds() * kShareOfTheWait, kShortestNap, kLongestNap)));
  }
}

}  // namespace pitboss
