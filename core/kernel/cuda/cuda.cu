// Runs scalar/thread.hpp on a GPU, a thread for each session, and tallies on the device.
#include <algorithm>
#include <vector>

#include "core/kernel/cuda/cuda.hpp"
#include "core/kernel/cuda/device_memory.hpp"
#include "core/kernel/scalar/thread.hpp"

namespace pitboss::cuda {
namespace {

using scalar::Game;
using scalar::Seating;
using Word = unsigned long long;  // the type of CUDA's 64-bit atomics

constexpr int kThreadsPerBlock = 128;
// Enough to keep the device busy to the end of a launch, and few enough that each block's copy of
// the tables serves many short sessions.
constexpr int kBlocksPerMultiprocessor = 256;

int chosen_device = 0;

// Each host thread has a current device of its own.
cudaError_t use_chosen_device() {
  int devices = 0;
  const cudaError_t error = cudaGetDeviceCount(&devices);
  return error != cudaSuccess ? error : cudaSetDevice(chosen_device % devices);
}

// Adds in two halves. Whichever thread overflows the low half carries into the high one.
__device__ void atomic_add(Int128& sum, Int128 term) {
  if (term == 0) return;
  Word* halves = reinterpret_cast<Word*>(&sum);
  const auto low = static_cast<Word>(term);
  const Word carry = atomicAdd(&halves[0], low) + low < low ? 1 : 0;
  const Word high = static_cast<Word>(term >> 64) + carry;
  if (high != 0) atomicAdd(&halves[1], high);
}

constexpr int kCountSums = CountLevels::kCount * kBatches;

struct DeviceTallies {
  Tally::Batches* batches;
  RoundSums<Int128>* rounds;
  Word* scores;         // for each candidate, the steps from -reach to reach
  std::int64_t reach;   // 0 without details
  CountSums* by_count;  // for each candidate, by level and batch; null without a count

  __host__ __device__ std::int64_t steps() const { return 2 * reach + 1; }
  __device__ DeviceTallies from(int candidate) const {
    return {batches + candidate, rounds + candidate, scores + candidate * steps(), reach,
            by_count == nullptr ? nullptr : by_count + candidate * kCountSums};
  }

  __device__ void add_session(int seat, std::uint64_t session, std::int64_t points,
                              std::int64_t played) const {
    Tally::Batches::for_each_term(points, played, [&](int sum, Int128 term) {
      atomic_add(batches[seat].sums[sum][batch_of(session)], term);
    });
  }

  // Short sessions have few scores, so a warp's equal ones are added together.
  __device__ void add_score(std::int64_t step) const {
    const unsigned equal = __match_any_sync(__activemask(), step);
    if (__ffs(equal) - 1 == threadIdx.x % warpSize) atomicAdd(&scores[reach + step], __popc(equal));
  }

  __device__ void add_rounds(const RoundSums<std::int64_t>& sums) const {
    rounds->combine(sums, [](Int128& sum, Int128 term) { atomic_add(sum, term); });
  }

  __device__ void add_level(int level, int batch, const CountSums& sums) const {
    CountSums& total = by_count[level * kBatches + batch];
    atomic_add(total.rounds, sums.rounds);
    atomic_add(total.points, sums.points);
    atomic_add(total.points_squared, sums.points_squared);
  }
};

template <class T>
__device__ const T* copy_to_shared(const T* values, int count, unsigned* shared) {
  static_assert(sizeof(T) % sizeof(unsigned) == 0);
  for (int word = threadIdx.x; word < count * sizeof(T) / sizeof(unsigned); word += blockDim.x) {
    shared[word] = reinterpret_cast<const unsigned*>(values)[word];
  }
  return reinterpret_cast<const T*>(shared);
}

// Each row of the grid plays one group of candidates.
template <class Step, int kSeats, bool kDetails>
__global__ void __launch_bounds__(kThreadsPerBlock)
    play_sessions(const Game<Step>* game, const typename Step::Strategy* strategies,
                  Seating seating, SessionRange sessions, DeviceTallies tallies) {
  __shared__ alignas(16) unsigned game_words[sizeof(*game) / sizeof(unsigned)];
  __shared__ alignas(16) unsigned strategy_words[kSeats * sizeof(*strategies) / sizeof(unsigned)];
  const int first = seating.first(blockIdx.y);
  const int seats = seating.size(blockIdx.y);
  game = copy_to_shared(game, 1, game_words);
  strategies = copy_to_shared(strategies + first, seats, strategy_words);
  __syncthreads();

  DeviceTallies sink = tallies.from(first);
  scalar::Thread<Step, kSeats, kDetails>(*game, strategies, seats)
      .run({sessions, blockIdx.x * blockDim.x + threadIdx.x, gridDim.x * blockDim.x}, sink);
}

template <class Step>
class CudaEvaluator final : public Evaluator {
  using Strategy = typename Step::Strategy;

 public:
  CudaEvaluator(const Job& job, const typename Step::Tables& tables)
      : seating_(job),
        reach_(job.details ? most_points(job) / score_grain(job) + 1 : 0),
        game_(std::vector{Game<Step>(job, tables)}),
        strategies_(std::vector<Strategy>(tables.charts.begin(), tables.charts.end())),
        batches_(tables.charts.size()),
        rounds_(tables.charts.size()),
        scores_(tables.charts.size() * (2 * reach_ + 1)),
        by_count_(Step::kCounts ? tables.charts.size() * kCountSums : 0) {
    int device = 0;
    check(cudaGetDevice(&device));
    check(cudaDeviceGetAttribute(&multiprocessors_, cudaDevAttrMultiProcessorCount, device));
  }

  void play(SessionRange sessions) override {
    if (sessions.size() == 0) return;
    const std::uint64_t most = multiprocessors_ * kBlocksPerMultiprocessor / seating_.groups() + 1;
    const dim3 blocks(std::min((sessions.size() - 1) / kThreadsPerBlock + 1, most),
                      seating_.groups());
    seating_.with_thread_kind<Step>([&]<int kSeats, bool kDetails>() {
      play_sessions<Step, kSeats, kDetails><<<blocks, kThreadsPerBlock>>>(
          game_.data(), strategies_.data(), seating_, sessions,
          {batches_.data(), rounds_.data(), scores_.data(), reach_, by_count_.data()});
    });
    check(cudaGetLastError());
    check(cudaDeviceSynchronize());
  }

  void drain_into(std::span<Tally> tallies) override {
    const std::vector<Tally::Batches> batches = batches_.take();
    const std::vector<RoundSums<Int128>> rounds = rounds_.take();
    const std::vector<Word> scores = scores_.take();
    auto count = scores.begin();
    for (std::size_t candidate = 0; candidate < batches.size(); ++candidate) {
      tallies[candidate].batches += batches[candidate];
      tallies[candidate].rounds += rounds[candidate];
      for (std::int64_t step = -reach_; step <= reach_; ++step, ++count) {
        if (*count > 0) tallies[candidate].scores.add(step, *count);
      }
    }
    const std::vector<CountSums> by_count = by_count_.take();
    for (std::size_t at = 0; at < by_count.size(); ++at) {
      tallies[at / kCountSums].by_count.add(at % kCountSums / kBatches, at % kBatches,
                                            by_count[at]);
    }
  }

 private:
  Seating seating_;
  std::int64_t reach_;
  DeviceArray<Game<Step>> game_;
  DeviceArray<Strategy> strategies_;
  DeviceArray<Tally::Batches> batches_;
  DeviceArray<RoundSums<Int128>> rounds_;
  DeviceArray<Word> scores_;
  DeviceArray<CountSums> by_count_;
  int multiprocessors_ = 0;
};

// Asking about a kernel finds a missing device, an old driver and a card that we have no code for.
cudaError_t probe() {
  if (const cudaError_t error = use_chosen_device(); error != cudaSuccess) return error;
  cudaFuncAttributes attributes;
  return cudaFuncGetAttributes(&attributes, play_sessions<scalar::HitStandStep<false>, 1, false>);
}

}  // namespace
}  // namespace pitboss::cuda

namespace pitboss {

bool cuda_is_built() { return true; }
void choose_cuda_device(int number) { cuda::chosen_device = number; }

std::optional<std::string> cuda_obstacle() {
  static const cudaError_t error = cuda::probe();
  return error == cudaSuccess ? std::nullopt : std::optional(cuda::explain(error));
}

std::unique_ptr<Evaluator> make_cuda_evaluator(const Job& job) {
  cuda::check(cuda::use_chosen_device());
  return scalar::make_step_evaluator<cuda::CudaEvaluator>(job);
}

}  // namespace pitboss
