#include <algorithm>
#include <exception>
#include <utility>

#include "core/input_error.hpp"
#include "search/cluster/protocol.hpp"
#include "search/packing.hpp"
#include "search/workers.hpp"

namespace pitboss {
namespace {

Resources resources_for(const Wishes& wishes, int threads) {
  return {wishes.backend.value_or(fastest_cpu_backend()),
          std::min(threads, wishes.threads.value_or(threads))};
}

void check(Backend backend) {
  if (const std::optional<std::string> obstacle = obstacle_to(backend)) {
    throw InputError("run.backend " + std::string(name(backend)) + ": " + *obstacle +
                     "; use auto, with which each rank chooses its own");
  }
}

// Plays and claims sessions until it is granted none, as it will be once it reports a failure.
void play_share(Network& network, Pacer& pacer, const Order& order, std::span<Tally> tallies,
                const std::function<int()>& signal) {
  SessionRange grant = order.first_grants.at(network.rank());
  do {
    Claim claim;
    const std::uint64_t rounds_before = rounds_in(tallies);
    try {
      check(pacer.resources().backend);
      if (grant.size() > 0) pacer.step(order.request, grant, tallies);
    } catch (const std::exception& error) {
      claim.failure = error.what();
      claim.bad_input = dynamic_cast<const InputError*>(&error) != nullptr;
    }
    claim.appetite = pacer.appetite(order.request);
    claim.rounds = rounds_in(tallies) - rounds_before;
    claim.signal = signal();
    network.send(0, Topic::claim, encode(claim));
    decode(receive(network, Topic::grant).bytes, grant);
  } while (grant.size() > 0);
}

std::string next_order(Network& network) {
  std::string order = receive(network, Topic::order).bytes;
  pass_down(network, order);
  return order;
}

}  // namespace

void follow(Network& network, int threads, const std::function<int()>& signal) {
  std::string bytes = next_order(network);
  if (bytes.empty()) return;
  Pacer pacer(resources_for(Order(bytes).wishes, threads));
  with_threads(pacer.resources().threads, [&] {
    for (; !bytes.empty(); bytes = next_order(network)) {
      const Order order(std::move(bytes));
      std::vector<Tally> tallies(order.request.candidates());
      play_share(network, pacer, order, tallies, signal);
      add_from_below(network, tallies);
      const bool played = !tallies.empty() && sessions_in(tallies.front()) > 0;
      network.send(parent_of(network.rank()), Topic::tallies, played ? pack(tallies) : "");
    }
  });
}

}  // namespace pitboss
