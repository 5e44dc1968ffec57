#include "search/cluster/cores.hpp"

#include <sched.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <map>
#include <set>

namespace pitboss {
namespace {

namespace fs = std::filesystem;

constexpr int kMostCores = 8192;  // Linux's own limit
using Mask = std::array<cpu_set_t, kMostCores / CPU_SETSIZE>;

// Version 2 has "QUOTA PERIOD" in one file, and version 1 a file for each. No limit is "max" or -1.
std::optional<int> quota_in(const fs::path& group) {
  double quota = 0;
  double period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<int>(std::ceil(quota / period));
}

struct Rank {
  const Place* place;
  Allotment* allotment;

  int threads() const { return allotment->threads; }
};

void unpin_if_wasteful(const std::vector<Rank>& ranks) {
  std::set<int> used;
  for (const Rank& rank : ranks) used.insert(rank.place->cores.begin(), rank.place->cores.end());
  const bool wasteful = std::ranges::any_of(ranks, [&](const Rank& rank) {
    return !std::ranges::includes(used, rank.place->may_move_to);
  });
  for (const auto& [place, allotment] : ranks) {
    allotment->cores = wasteful && !place->may_move_to.empty() ? place->may_move_to : place->cores;
  }
}

void share_host(const std::vector<Rank>& ranks) {
  unpin_if_wasteful(ranks);
  std::map<int, std::vector<Rank>> ranks_by_core;
  for (const Rank& rank : ranks) {
    for (const int core : rank.allotment->cores) ranks_by_core[core].push_back(rank);
  }
  for (const auto& [core, its] : ranks_by_core) {
    ++std::ranges::min(its, {}, &Rank::threads).allotment->threads;
  }
  const int limit = ranks.front().place->limit.value_or(kMostCores);
  for (auto over = std::ssize(ranks_by_core) - limit; over > 0; --over) {
    --std::ranges::max(ranks, {}, &Rank::threads).allotment->threads;
  }

  int number = 0;
  int threads = 0;
  for (const Rank& rank : ranks) {
    rank.allotment->threads = std::max(rank.threads(), 1);
    rank.allotment->number_on_host = number++;
    threads += rank.threads();
  }
  for (const Rank& rank : ranks) rank.allotment->threads_on_host = threads;
}

}  // namespace

Cores cores_of(int process) {
  Mask mask{};
  Cores cores;
  if (::sched_getaffinity(process, sizeof mask, mask.data()) != 0) return cores;
  for (int core = 0; core < kMostCores; ++core) {
    if (CPU_ISSET_S(core, sizeof mask, mask.data())) cores.push_back(core);
  }
  return cores;
}

bool move_to(const Cores& cores) {
  Mask mask{};
  for (const int core : cores) CPU_SET_S(core, sizeof mask, mask.data());
  return ::sched_setaffinity(0, sizeof mask, mask.data()) == 0;
}

std::optional<int> cgroup_quota(const fs::path& root) {
  std::optional<int> least;
  std::ifstream list(root / "proc/self/cgroup");
  // Each line is NUMBER:CONTROLLERS:PATH, and version 2 names no controllers.
  for (std::string number, controllers, path; std::getline(list, number, ':') &&
                                              std::getline(list, controllers, ':') &&
                                              std::getline(list, path);) {
    const bool version_1 = ("," + controllers + ",").find(",cpu,") != std::string::npos;
    if (!version_1 && !controllers.empty()) continue;
    const fs::path top = root / "sys/fs/cgroup" / (version_1 ? "cpu" : "");
    // Every group above this one limits it too, and a container may see only the last of them.
    for (fs::path group = fs::path(path).relative_path();; group = group.parent_path()) {
      if (const auto quota = quota_in(top / group))
        least = std::min(*quota, least.value_or(*quota));
      if (group.empty()) break;
    }
  }
  return least;
}

std::vector<Allotment> allot(const std::vector<Place>& places) {
  std::vector<Allotment> allotments(places.size());
  std::map<std::string, std::vector<Rank>> hosts;
  for (std::size_t rank = 0; rank < places.size(); ++rank) {
    hosts[places[rank].host].push_back({&places[rank], &allotments[rank]});
  }
  for (const auto& [host, ranks] : hosts) share_host(ranks);
  return allotments;
}

}  // namespace pitboss
