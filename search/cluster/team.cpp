#include "search/cluster/team.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <stdexcept>
#include <utility>

#include "core/input_error.hpp"
#include "search/cluster/dispenser.hpp"
#include "search/cluster/protocol.hpp"

namespace pitboss {
namespace {

// Answers the followers' claims until each has been told that the stage is over. It has a thread of
// its own, which mostly sleeps, so that no one waits for the end of the leader's step.
struct Dispatcher {
  Dispenser& dispenser;
  std::atomic<double> seconds_left;
  std::atomic<std::uint64_t> rounds = 0;
  int signal = 0;
  std::size_t claims = 0;
  std::exception_ptr failure{};

  void serve(Network& network) {
    for (int playing = network.size() - 1; playing > 0; ++claims) {
      Message message = receive(network, Topic::claim);
      Claim claim;
      decode(std::move(message.bytes), claim);
      hear(message.from, claim);
      const Grant grant{
          claim.failure.empty() ? dispenser.take(message.from, claim.appetite) : SessionRange(),
          seconds_left};
      network.send(message.from, Topic::grant, encode(grant));
      if (grant.sessions.size() == 0) --playing;
    }
  }

  void hear(int rank, const Claim& claim) {
    rounds += claim.rounds;
    if (claim.signal != 0) signal = claim.signal;
    if (!claim.failure.empty() && !failure) {
      const std::string message = fmt::format("rank {}: {}", rank, claim.failure);
      failure = claim.bad_input ? std::make_exception_ptr(InputError(message))
                                : std::make_exception_ptr(std::runtime_error(message));
    }
    if (signal != 0 || failure) dispenser.close();
  }
};

void play_own_share(Pacer& pacer, const Stage& stage, Dispatcher& dispatcher,
                    const Team::AfterStep& after_step) {
  Dispenser& dispenser = dispatcher.dispenser;
  const std::uint64_t rounds_before = rounds_in(stage.tallies);
  for (;;) {
    const SessionRange sessions = dispenser.take(0, pacer.appetite(stage.request));
    if (sessions.size() == 0) return;
    pacer.step(stage.request, sessions, stage.tallies, dispatcher.seconds_left);
    const Team::Verdict verdict =
        after_step(dispenser.left(), rounds_in(stage.tallies) - rounds_before + dispatcher.rounds);
    dispatcher.seconds_left = verdict.seconds_left;
    if (!verdict.go_on) dispenser.close();
  }
}

// The leader plays alone what would not repay a second step.
bool is_worth_sharing(const Stage& stage, const Appetite& leaders) {
  return stage.left.size() > std::max(leaders.fewest, leaders.worthwhile);
}

}  // namespace

Team::Team(Network* network)
    : network_(network), speeds_(network == nullptr ? 1 : network->size()) {}

void Team::play(Pacer& pacer, const Stage& stage, const AfterStep& after_step) {
  const bool shared = ranks() > 1 && is_worth_sharing(stage, pacer.appetite(stage.request));
  std::vector<double> alone(1);
  Dispenser dispenser(stage.left, work_per_session(stage.request), stage.seconds,
                      shared ? speeds_ : alone);
  Dispatcher dispatcher{dispenser, seconds_left_};
  if (shared) {
    const Stopwatch stopwatch;
    listening_ = false;
    const std::string order = Order::write(stage.request, wishes);
    pass_down(*network_, order);
    std::future<void> served = std::async(std::launch::async, [&] { dispatcher.serve(*network_); });
    std::exception_ptr failure;
    try {
      play_own_share(pacer, stage, dispatcher, after_step);
    } catch (...) {
      failure = std::current_exception();
      dispenser.close();
    }
    const Stopwatch after_play;
    served.get();
    const std::size_t tally_bytes = add_from_below(*network_, stage.tallies);
    listening_ = true;
    if (failure || dispatcher.failure)
      std::rethrow_exception(failure ? failure : dispatcher.failure);
    if (after_stage) {
      after_stage({stage.tallies.size(), dispenser.left().begin - stage.left.begin,
                   stopwatch.seconds(), order.size(), tally_bytes, dispatcher.claims,
                   after_play.seconds()});
    }
  } else {
    play_own_share(pacer, stage, dispatcher, after_step);
  }
  stage.left = dispenser.left();
  seconds_left_ = dispatcher.seconds_left;
  if (dispatcher.signal != 0) signal_ = dispatcher.signal;
}

bool Team::dismiss() {
  if (!std::exchange(listening_, false)) return false;
  if (network_ != nullptr) pass_down(*network_, "");
  return true;
}

}  // namespace pitboss
