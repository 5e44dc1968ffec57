#include "core/kernel/scalar/portable.hpp"

#include <vector>

#include "core/kernel/scalar/thread.hpp"

namespace pitboss::scalar {
namespace {

struct TallySink {
  Tally* tallies;

  void add_session(int seat, std::uint64_t session, std::int64_t points,
                   std::int64_t rounds) const {
    tallies[seat].batches.add_session(batch_of(session), points, rounds);
  }
  void add_score(std::int64_t step) const { tallies->scores.add(step); }
  void add_rounds(const RoundSums<std::int64_t>& rounds) const { tallies->rounds += rounds; }
  void add_level(int level, int batch, const CountSums& sums) const {
    tallies->by_count.add(level, batch, sums);
  }
};

template <class Step>
class PortableEvaluator final : public Evaluator {
 public:
  PortableEvaluator(const Job& job, const typename Step::Tables& tables)
      : game_(job, tables),
        seating_(job),
        strategies_(tables.charts.begin(), tables.charts.end()),
        tallies_(tables.charts.size()) {}

  void play(SessionRange sessions) override {
    seating_.with_thread_kind<Step>([&]<int kSeats, bool kDetails>() {
      for (int group = 0; group < seating_.groups(); ++group) {
        const int first = seating_.first(group);
        TallySink sink{&tallies_[first]};
        // A thread for each batch: the sums that it touches stay in the cache.
        for (std::uint64_t thread = 0; thread < kBatches; ++thread) {
          Thread<Step, kSeats, kDetails>(game_, &strategies_[first], seating_.size(group))
              .run({sessions, thread, kBatches}, sink);
        }
      }
    });
  }

  void drain_into(std::span<Tally> tallies) override { drain(tallies_, tallies); }

 private:
  Game<Step> game_;
  Seating seating_;
  std::vector<typename Step::Strategy> strategies_;
  std::vector<Tally> tallies_;
};

}  // namespace
}  // namespace pitboss::scalar

namespace pitboss {

std::unique_ptr<Evaluator> make_portable_evaluator(const Job& job) {
  return scalar::make_step_evaluator<scalar::PortableEvaluator>(job);
}

}  // namespace pitboss
