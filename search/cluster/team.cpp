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
      const SessionRange grant =
          claim.failure.empty() ? dispenser.take(message.from, claim.appetite) : SessionRange();
      network.send(message.from, Topic::grant, encode(grant));
      if (grant.size() == 0) --playing;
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

void play_own_share(Pacer& pacer, const Stage& stage, SessionRange sessions, Dispatcher& dispatcher,
                    const Team::AfterStep& after_step) {
  Dispenser& dispenser = dispatcher.dispenser;
  const std::uint64_t rounds_before = rounds_in(stage.tallies);
  for (; sessions.size() > 0; sessions = dispenser.take(0, pacer.appetite(stage.request))) {
    pacer.step(stage.request, sessions, stage.tallies);
    const std::uint64_t rounds = rounds_in(stage.tallies) - rounds_before + dispatcher.rounds;
    if (!after_step(dispenser.left(), rounds)) dispenser.close();
  }
}

// Sees the exchange through even if a rank fails, and leaves the failure with the dispatcher.
Traffic share(Network& network, const std::string& order, const Stage& stage,
              Dispatcher& dispatcher, const std::function<void()>& play_own) {
  const Stopwatch stopwatch;
  pass_down(network, order);
  std::future<void> served = std::async(std::launch::async, [&] { dispatcher.serve(network); });
  std::exception_ptr failure;
  try {
    play_own();
  } catch (...) {
    failure = std::current_exception();
    dispatcher.dispenser.close();
  }
  const Stopwatch after_play;
  served.get();
  if (failure) dispatcher.failure = failure;
  const std::size_t tally_bytes = add_from_below(network, stage.tallies);
  return {.candidates = stage.tallies.size(),
          .sessions = dispatcher.dispenser.left().begin - stage.left.begin,
          .seconds = stopwatch.seconds(),
          .order_bytes = order.size(),
          .tally_bytes = tally_bytes,
          .claims = dispatcher.claims,
          .seconds_after_play = after_play.seconds()};
}

// The leader plays alone what would not repay a second set-up and the tallies' journey.
bool is_worth_sharing(const Stage& stage, const Appetite& leaders) {
  return stage.left.size() > std::max(leaders.fewest, leaders.worthwhile / 2);
}

}  // namespace

Team::Team(Network* network)
    : network_(network), speeds_(network == nullptr ? 1 : network->size()) {}

void Team::play(Pacer& pacer, const Stage& stage, const AfterStep& after_step) {
  const Appetite appetite = pacer.appetite(stage.request);
  const bool shared = ranks() > 1 && is_worth_sharing(stage, appetite);
  std::vector<double> alone(1);
  Dispenser dispenser(stage.left, work_per_session(stage.request), stage.seconds,
                      shared ? speeds_ : alone);
  Dispatcher dispatcher{dispenser};
  const SessionRange first = dispenser.take(0, appetite);
  const auto play_own = [&] { play_own_share(pacer, stage, first, dispatcher, after_step); };

  if (shared) {
    // A rank whose speed is known need not wait for an answer before it begins.
    std::vector<SessionRange> grants(ranks());
    for (int rank = 1; rank < ranks(); ++rank) {
      if (speeds_[rank] == 0) continue;
      grants[rank] = dispenser.take(rank, {speeds_[rank], appetite.fewest, appetite.worthwhile});
    }
    listening_ = false;
    const Traffic traffic =
        share(*network_, Order::write(stage.request, wishes, grants), stage, dispatcher, play_own);
    listening_ = true;
    if (dispatcher.failure) std::rethrow_exception(dispatcher.failure);
    if (after_stage) after_stage(traffic);
  } else {
    play_own();
  }
  stage.left = dispenser.left();
  if (dispatcher.signal != 0) signal_ = dispatcher.signal;
}

bool Team::dismiss() {
  if (!std::exchange(listening_, false)) return false;
  if (network_ != nullptr) pass_down(*network_, "");
  return true;
}

}  // namespace pitboss
