// The ranks of a run: one leads, and the others follow.
#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <vector>

#include "search/cluster/network.hpp"
#include "search/pacer.hpp"

namespace pitboss {

// What the user asked for. Each rank fills in the rest from what it has.
struct Wishes {
  std::optional<Backend> backend;
  std::optional<int> threads;  // at the most
};

// The part of a request that is played before the ranks' tallies are next added up.
struct Stage {
  const Request& request;
  SessionRange& left;  // loses the sessions that are played, from the front
  std::span<Tally> tallies;
  double seconds = std::numeric_limits<double>::infinity();  // at the most, give or take a step
};

// What one stage passed between ranks.
struct Traffic {
  std::size_t candidates = 0;
  std::uint64_t sessions = 0;
  double seconds = 0;
  std::size_t order_bytes = 0;
  std::size_t tally_bytes = 0;  // in the largest message
  std::size_t claims = 0;
  double seconds_after_play = 0;  // from the leader's last step to the sum of all tallies
};

// The leader's side. With no network it is a team of one.
class Team {
 public:
  // Is told the sessions not yet handed out, and the rounds known to be played in this stage.
  // Returns whether to go on.
  using AfterStep = std::function<bool(SessionRange left, std::uint64_t rounds)>;

  explicit Team(Network* network = nullptr);

  int ranks() const { return static_cast<int>(speeds_.size()); }
  // One that a follower has caught, or 0.
  int signal() const { return signal_; }

  // Plays a stage, taking a share itself. An error on any rank is thrown here.
  void play(Pacer& pacer, const Stage& stage, const AfterStep& after_step);
  // Lets the followers go. False if they are not listening, because a stage broke off midway.
  bool dismiss();

  Wishes wishes;  // set before the first stage
  std::function<void(const Traffic&)> after_stage;

 private:
  Network* network_;
  std::vector<double> speeds_;
  int signal_ = 0;
  bool listening_ = true;
};

// A follower's side: plays what it is given, on at most `threads`, until it is dismissed. `signal`
// gives one that this process has caught, or 0. Errors in playing go to the leader.
void follow(Network& network, int threads, const std::function<int()>& signal);

}  // namespace pitboss
