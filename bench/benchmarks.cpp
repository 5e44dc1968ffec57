// Times each stage of the kernel, and whole searches, on every backend that this machine can run.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <set>
#include <vector>

#include "core/game/index_list.hpp"
#include "core/kernel/vector/kernel.hpp"
#include "search/grid.hpp"
#include "search/workers.hpp"
#include "search/workloads.hpp"

namespace pitboss {
namespace {

void report_rate(benchmark::State& state, const char* unit, double count) {
  state.counters[unit] = benchmark::Counter(count, benchmark::Counter::kIsRate);
}

void time_generator(benchmark::State& state, const VectorKernel* kernel) {
  std::vector<std::uint32_t> words(64 * kernel->lanes);
  ShoeAddress address;
  while (state.KeepRunning()) {
    kernel->generate(address, words);
    address.session += kernel->lanes;
  }
  report_rate(state, "words", static_cast<double>(state.iterations() * words.size()));
}

void time_dealing(benchmark::State& state, const VectorKernel* kernel, int decks) {
  const DealPlan plan(decks);
  std::vector<Card> cards(12 * plan.cards() * kernel->lanes);
  ShoeAddress address;
  while (state.KeepRunning()) {
    kernel->deal(plan, address, cards);
    address.session += kernel->lanes;
  }
  report_rate(state, "cards", static_cast<double>(state.iterations() * cards.size()));
}

// Dealing and play together. With many candidates the dealing is a small part.
void time_play(benchmark::State& state, Backend backend, const Workload& workload) {
  const auto evaluator = make_evaluator(backend, workload.experiment.job(workload.candidates));
  const std::uint64_t sessions = backend == Backend::cuda ? 1 << 21 : kBatches;
  for (std::uint64_t first = 0; state.KeepRunning(); first += sessions) {
    evaluator->play({first, first + sessions});
  }
  std::vector<Tally> tallies(workload.candidates.size());
  evaluator->drain_into(tallies);
  report_rate(state, "rounds", static_cast<double>(rounds_in(tallies)));
}

void time_sweep(benchmark::State& state, Resources resources, const Space& space) {
  const std::uint64_t sessions = 1'000'000 / space.size() * resources.threads;
  double rounds = 0;
  while (state.KeepRunning()) {
    Grid grid({}, space, {}, sessions);
    rounds += static_cast<double>(run(grid, resources).rounds);
    benchmark::DoNotOptimize(std::move(grid).ranking(0.95));
  }
  report_rate(state, "rounds", rounds);
}

// The standard workloads, and others that take other paths through the kernel.
std::vector<Workload> play_workloads(std::vector<Workload> workloads) {
  const Workload casino = workloads.at(2);
  const auto vary = [&](std::string_view name) -> Rules& {
    workloads.push_back({name, casino.experiment, casino.candidates});
    return workloads.back().experiment.rules;
  };
  vary("casino every round").shuffle = Shuffle::every_round;
  vary("casino infinite").decks = kInfiniteDecks;
  vary("casino one deck").decks = 1;
  vary("casino eight decks").decks = 8;
  vary("casino no hole card").hole_card = HoleCard::original_bets;
  vary("by upcard") = {.upcard = Upcard::shown};
  vary("hi-lo");
  workloads.back().experiment.counter = Counter{.indices = to_indices(illustrious_18())};
  const Workload sweep = workloads.at(1);
  workloads.push_back({"every round sweep", sweep.experiment, sweep.candidates});
  workloads.back().experiment.rules.shuffle = Shuffle::every_round;
  return workloads;
}

template <class Function, class... Arguments>
void add(const std::string& name, Function function, const Arguments&... arguments) {
  benchmark::RegisterBenchmark(name.c_str(), function, arguments...)->UseRealTime();
}

void add_backend(Backend backend, const std::vector<Workload>& workloads) {
  for (const Workload& workload : play_workloads(workloads)) {
    add(fmt::format("play/{}/{}/candidates:{}", name(backend), workload.name,
                    workload.candidates.size()),
        time_play, backend, workload);
  }
  const VectorKernel* kernel = vector_kernel(backend);
  if (kernel == nullptr) return;
  add(fmt::format("generator/{}", name(backend)), time_generator, kernel);
  for (const int decks : {1, 2, 6, 8}) {
    add(fmt::format("dealing/{}/decks:{}", name(backend), decks), time_dealing, kernel, decks);
  }
  for (const auto& [hard, soft] : {std::pair(totals_from(15, 15), totals_from(18, 18)),
                                   {sensible_hard(), totals_from(18, 18)},
                                   {sensible_hard(), sensible_soft()}}) {
    Space space;
    space.add_pairs(hard, soft);
    for (const int threads : std::set{1, available_threads()}) {
      add(fmt::format("sweep/{}/candidates:{}/threads:{}", name(backend), space.size(), threads),
          time_sweep, Resources{backend, threads}, space);
    }
  }
}

}  // namespace
}  // namespace pitboss

int main(int argc, char** argv) {
  using namespace pitboss;
  benchmark::Initialize(&argc, argv);
  const std::vector<Workload> workloads = standard_workloads();
  const std::uint32_t right = signature(workloads, Backend::reference);
  for (const Backend backend : available_backends()) {
    if (signature(workloads, backend) != right) {
      fmt::print(stderr, "{} disagrees with the plain engine\n", name(backend));
      return 1;
    }
    add_backend(backend, workloads);
  }
  benchmark::RunSpecifiedBenchmarks();
}
