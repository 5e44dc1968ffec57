// This process's part in a run: alone, or one of a launcher's ranks. Only the leader reads inputs,
// prints and writes.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "apps/launch/launcher.hpp"
#include "search/cluster/team.hpp"

namespace pitboss {

class Context;

class Launch {
 public:
  // There is one for the process.
  static Launch& current();

  // Joins the other ranks, if there are any, and takes a share of this host's cores. It must come
  // before any use of threads or of a GPU. Throws InputError.
  void join(const std::vector<std::string>& arguments);

  bool leads() const { return !launcher_ || launcher_->rank == 0; }
  // A follower's whole part.
  void follow();

  // Fits the config to the launch, and gives the leader's threads. Throws InputError.
  int settle(Context& context);
  Team& team() { return team_; }

  // For a command that has published a result, and yet has not succeeded.
  void fail_with(int status) { status_ = status; }
  int status() const { return status_; }

  // Parts from the other ranks. Gives the exit status.
  int end(int status);

 private:
  struct Hello;

  std::vector<Hello> gather(Hello own);
  void check_hosts(const std::vector<Hello>& hellos, const std::vector<Allotment>& allotments);

  std::optional<Launcher> launcher_;
  std::unique_ptr<Network> network_;
  Team team_;
  bool in_order_ = true;  // no rank is waiting for this one in the midst of an exchange
  Allotment allotment_;
  bool rationed_ = false;  // the cores are someone's allocation, and not simply the machine's
  std::vector<std::string> notes_;
  std::string waste_;  // a launch that leaves most of a host idle
  int status_ = 0;
};

}  // namespace pitboss
