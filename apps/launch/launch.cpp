#include "apps/launch/launch.hpp"

#include <fmt/format.h>

#include "apps/commands/context.hpp"
#include "apps/launch/signals.hpp"
#include "apps/output/numbers.hpp"
#include "core/input_error.hpp"
#include "core/kernel/cuda/cuda.hpp"
#include "search/cluster/protocol.hpp"

namespace pitboss {
namespace {

// Ranks send each other jobs as they lie in memory.
std::string build_name() {
  return fmt::format("{} (streams {}, jobs of {} bytes)", PITBOSS_VERSION, kStreamVersion,
                     sizeof(Job));
}

}  // namespace

struct Launch::Hello {
  Place place;
  std::optional<int> slurm_cores;
  std::vector<std::string> arguments;

  template <class Cereal>
  void serialize(Cereal& archive) {
    archive(place, slurm_cores, arguments);
  }
};

Launch& Launch::current() {
  // Never destroyed: parting from MPI waits for the other ranks, which only end() may do.
  static auto* const launch = new Launch;
  return *launch;
}

void Launch::join(const std::vector<std::string>& arguments) {
  launcher_ = find_launcher();
  const Hello own{find_place(launcher_), slurm_cores(), arguments};
  rationed_ = launcher_ || own.place.limit;
  if (launcher_ && launcher_->ranks != 1) {
    network_ = connect(*launcher_);
    launcher_->rank = network_->rank();
    team_ = Team(network_.get());
    in_order_ = false;
  }

  if (leads()) {
    const std::vector<Hello> hellos = gather(own);
    std::vector<Place> places;
    places.reserve(hellos.size());
    for (const Hello& hello : hellos) places.push_back(hello.place);
    const std::vector<Allotment> allotments = allot(places);
    for (int rank = 1; rank < team_.ranks(); ++rank) {
      network_->send(rank, Topic::allotment, encode(allotments[rank]));
    }
    in_order_ = true;
    allotment_ = allotments.front();
    if (launcher_) check_hosts(hellos, allotments);
  } else {
    catch_stop_signals();
    network_->send(0, Topic::hello, encode(build_name(), own));
    decode(receive(*network_, Topic::allotment).bytes, allotment_);
  }

  if (allotment_.cores != own.place.cores && !move_to(allotment_.cores)) {
    allotment_.threads = std::min<int>(allotment_.threads, own.place.cores.size());
  }
  choose_cuda_device(allotment_.number_on_host);
}

void Launch::follow() {
  pitboss::follow(*network_, allotment_.threads, caught_signal);
  in_order_ = true;
}

int Launch::settle(Context& context) {
  std::optional<int>& threads = context.config().run.threads;
  team_.wishes = {context.config().run.backend, threads};
  if (context.command().length == Length::brief) {
    if (team_.ranks() > 1) {
      context.note(fmt::format("{} runs on one rank, and the others wait; it needs no launcher",
                               context.command().name));
    }
  } else if (!waste_.empty() && !threads) {
    throw InputError(waste_);
  } else {
    for (const std::string& note : notes_) context.note(note);
  }
  if (rationed_ && threads > allotment_.threads) {
    context.note(fmt::format("run.threads is {}, but this {} has {}; using that many", *threads,
                             team_.ranks() > 1 ? "rank" : "process",
                             counted(allotment_.threads, "core")));
    threads = allotment_.threads;
  }
  return threads.value_or(allotment_.threads);
}

int Launch::end(int status) {
  if (network_ && !(in_order_ && (!leads() || team_.dismiss()))) network_->abort(status);
  network_.reset();
  return status;
}

std::vector<Launch::Hello> Launch::gather(Hello own) {
  std::vector<Hello> hellos(team_.ranks());
  hellos.front() = std::move(own);
  for (int heard = 1; heard < team_.ranks(); ++heard) {
    const Message message = receive(*network_, Topic::hello);
    std::string build;
    decode(message.bytes, build);
    if (build != build_name()) {
      throw InputError(fmt::format("rank {} runs pitboss {}, and rank 0 runs {}; use one build",
                                   message.from, build, build_name()));
    }
    decode(message.bytes, build, hellos[message.from]);
  }
  return hellos;
}

void Launch::check_hosts(const std::vector<Hello>& hellos,
                         const std::vector<Allotment>& allotments) {
  if (std::ranges::count(hellos, hellos.front().arguments, &Hello::arguments) < team_.ranks()) {
    notes_.emplace_back(
        "the ranks have different arguments, and rank 0's hold for all; for separate runs, set "
        "PITBOSS_ALONE=1");
  }
  if (launcher_->kind != Launcher::Kind::slurm) return;
  // Slurm may have given the other cores to anyone, so a rank cannot move to them.
  for (std::size_t rank = 0; rank < hellos.size(); ++rank) {
    const auto& [place, given, arguments] = hellos[rank];
    const int used = allotments[rank].threads_on_host;
    if (!given || used >= place.limit) continue;
    const std::string message = fmt::format(
        "srun has pinned the ranks on {} to {} of its {} cores; give srun --cpus-per-task or "
        "--cpu-bind=none",
        place.host, used, *given);
    // Half is what leaving out hyperthreads gives.
    if (2 * used < place.limit) waste_ = message + ", or set run.threads if that is meant";
    return notes_.push_back(message);
  }
}

}  // namespace pitboss
