#include "apps/launch/launcher.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <boost/algorithm/string/predicate.hpp>
#include <charconv>
#include <climits>
#include <cstdlib>
#include <fstream>

#include "core/input_error.hpp"

namespace pitboss {
namespace {

namespace fs = std::filesystem;

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool is_set(const char* name) { return !variable(name).empty(); }

std::optional<int> number_in(const char* name) {
  const std::string_view text = variable(name);
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && number >= 0 ? std::optional(number) : std::nullopt;
}

// Open MPI pins ranks unasked, or from a habit of --bind-to core. Naming cores is deliberate.
bool pinned_carelessly() {
  return is_set("OMPI_MCA_orte_bound_at_launch") && !is_set("OMPI_MCA_hwloc_base_cpu_list") &&
         !is_set("OMPI_MCA_hwloc_base_cpu_set") && !is_set("OMPI_MCA_orte_rankfile") &&
         !is_set("OMPI_MCA_rmaps_base_cpus_per_rank") &&
         !boost::icontains(variable("OMPI_MCA_rmaps_base_mapping_policy"), "pe=");
}

// The cores of the nearest ancestor that is mpirun or its daemon. A script may lie between.
Cores cores_of_mpirun() {
  for (int process = ::getppid(); process > 1;) {
    std::ifstream status(fmt::format("/proc/{}/status", process));
    std::string word;
    status >> word >> word;
    for (const char* name : {"mpirun", "mpiexec", "orte", "prte"}) {
      if (word.starts_with(name)) return cores_of(process);
    }
    while (status >> word && word != "PPid:") {
    }
    if (!(status >> process)) break;
  }
  return {};
}

[[noreturn]] void refuse(const Launcher& launcher, std::string_view cause,
                         std::string_view remedy) {
  throw InputError(fmt::format(
      "started as {} ranks, but {}, so each would do all the work alone; {}. If they are meant to "
      "be separate runs, set PITBOSS_ALONE=1",
      launcher.ranks ? std::to_string(*launcher.ranks) : "several", cause, remedy));
}

// It lies beside the program in a build, and in lib/pitboss once installed.
const MpiModule& load_module(const Launcher& launcher) {
  const fs::path programs = fs::read_symlink("/proc/self/exe").parent_path();
  for (const fs::path& folder : {programs, programs.parent_path() / "lib/pitboss"}) {
    const fs::path file = folder / "pitboss-mpi.so";
    if (!fs::exists(file)) continue;
    // Open MPI's own plugins look for its symbols among the global ones.
    void* library = ::dlopen(file.c_str(), RTLD_NOW | RTLD_GLOBAL);
    const void* symbol = library == nullptr ? nullptr : ::dlsym(library, kMpiModuleSymbol);
    if (symbol == nullptr) {
      refuse(launcher, fmt::format("MPI cannot be loaded ({})", ::dlerror()),
             "install or load the MPI that pitboss was built with");
    }
    const auto& module = *static_cast<const MpiModule*>(symbol);
    if (std::string_view(module.version) != PITBOSS_VERSION) {
      refuse(launcher, fmt::format("{} is from pitboss {}", file.string(), module.version),
             "install pitboss again");
    }
    return module;
  }
  refuse(launcher, "this build has no MPI (pitboss-mpi.so is missing)",
         "install libopenmpi-dev and build again, or start one process");
}

}  // namespace

std::optional<Launcher> find_launcher() {
  using enum Launcher::Kind;
  if (is_set("PITBOSS_ALONE") && variable("PITBOSS_ALONE") != "0") return std::nullopt;
  if (const auto ranks = number_in("OMPI_COMM_WORLD_SIZE")) {
    return Launcher{open_mpi, number_in("OMPI_COMM_WORLD_RANK").value_or(0), ranks};
  }
  // A command typed at the shell of `srun --pty` is not one of the step's tasks.
  const bool typed =
      is_set("SLURM_PTY_PORT") && number_in("SLURM_PROCID") == 0 && ::isatty(STDIN_FILENO) == 1;
  if (typed) return std::nullopt;
  // Another MPI's mpirun may itself use srun, so its word comes first.
  const Launcher::Kind kind = is_set("SLURM_STEP_NUM_TASKS") ? slurm : other;
  if (const auto ranks = number_in("PMI_SIZE")) {
    return Launcher{kind, number_in("PMI_RANK").value_or(0), ranks};
  }
  if (kind == slurm) {
    return Launcher{slurm, number_in("SLURM_PROCID").value_or(0),
                    number_in("SLURM_STEP_NUM_TASKS")};
  }
  if (const auto rank = number_in("PMIX_RANK")) return Launcher{other, *rank, std::nullopt};
  return std::nullopt;
}

std::optional<int> slurm_cores() { return number_in("SLURM_CPUS_ON_NODE"); }

Place find_place(const std::optional<Launcher>& launcher) {
  std::array<char, HOST_NAME_MAX + 1> host{};
  ::gethostname(host.data(), HOST_NAME_MAX);
  Place place{.host = host.data(), .cores = cores_of(), .limit = cgroup_quota()};
  if (const auto cores = slurm_cores())
    place.limit = std::min(*cores, place.limit.value_or(*cores));
  if (launcher && pinned_carelessly()) place.may_move_to = cores_of_mpirun();
  return place;
}

std::unique_ptr<Network> connect(const Launcher& launcher) {
  const MpiModule& module = load_module(launcher);
  const char* remedy = module.is_open_mpi ? "use Open MPI's mpirun, or srun --mpi=pmix"
                                          : "use the launcher of the MPI that it was built with";
  const char* cause = launcher.kind == Launcher::Kind::slurm
                          ? "srun has not connected them for this MPI"
                          : "by the launcher of another MPI";
  if (module.is_open_mpi && !is_set("PMIX_RANK")) refuse(launcher, cause, remedy);
  std::unique_ptr<Network> network = module.connect();
  if (launcher.ranks.value_or(network->size()) != network->size()) refuse(launcher, cause, remedy);
  return network;
}

}  // namespace pitboss
