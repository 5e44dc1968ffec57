// What started this process, as far as its environment tells.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "search/cluster/cores.hpp"
#include "search/cluster/network.hpp"

namespace pitboss {

struct Launcher {
  enum class Kind : std::uint8_t { open_mpi, slurm, other };

  Kind kind = Kind::other;
  int rank = 0;
  std::optional<int> ranks;  // some launchers do not say
};

// Nothing with no launcher, or with PITBOSS_ALONE set.
std::optional<Launcher> find_launcher();

Place find_place(const std::optional<Launcher>& launcher);
// The cores that Slurm has given this job or step on this host.
std::optional<int> slurm_cores();

// Loads MPI and joins the other ranks. Throws InputError if this build cannot, under this launcher:
// each rank would otherwise do all the work alone.
std::unique_ptr<Network> connect(const Launcher& launcher);

}  // namespace pitboss
