// Which cores a process has, and how the ranks on one host share them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace pitboss {

using Cores = std::vector<int>;  // by number, in order

// Of this process, by default.
Cores cores_of(int process = 0);
// Moves the calling thread, and those that it starts later. False if the system refuses.
bool move_to(const Cores& cores);
// The cores' worth of time that this process's cgroups allow, rounded up. `root` stands for "/".
std::optional<int> cgroup_quota(const std::filesystem::path& root = "/");

// Where a rank finds itself.
struct Place {
  std::string host;
  Cores cores;
  Cores may_move_to{};         // if a launcher pinned it, the cores that the launcher has
  std::optional<int> limit{};  // on the threads of all the host's ranks together

  template <class Cereal>
  void serialize(Cereal& archive) {
    archive(host, cores, may_move_to, limit);
  }
};

struct Allotment {
  Cores cores;
  int threads = 0;
  int number_on_host = 0;
  int threads_on_host = 0;

  template <class Cereal>
  void serialize(Cereal& archive) {
    archive(cores, threads, number_on_host, threads_on_host);
  }
};

// One for each place: a thread for each core, within the limit, and at least one for each rank.
// Ranks whose pinning would leave cores idle are moved.
std::vector<Allotment> allot(const std::vector<Place>& places);

}  // namespace pitboss
