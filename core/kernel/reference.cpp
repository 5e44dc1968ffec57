#include "core/kernel/reference.hpp"

#include "core/game/round.hpp"
#include "core/random/session_cards.hpp"

namespace pitboss {
namespace {

class ReferenceEvaluator final : public Evaluator {
 public:
  explicit ReferenceEvaluator(const Job& job)
      : job_(job),
        plan_(job.rules.decks),
        grain_(score_grain(job.rules, job.games)),
        tallies_(job.candidates.size()) {}

  void play(SessionRange sessions) override {
    for (std::size_t candidate = 0; candidate < tallies_.size(); ++candidate) {
      for (std::uint64_t session = sessions.begin; session < sessions.end; ++session) {
        play_session(job_.candidates[candidate], session, tallies_[candidate]);
      }
    }
  }

  void drain_into(std::span<Tally> tallies) override { drain(tallies_, tallies); }

 private:
  void play_session(const Chart& chart, std::uint64_t session, Tally& tally) const {
    const Rules& rules = job_.rules;
    const PointScale scale(rules);
    SessionCards cards(plan_, session_layout(rules, job_.games), job_.stream, session);
    std::int64_t score = 0;
    std::int64_t rounds = 0;
    for (; cards.begin_round(); ++rounds) {
      Round round;
      while (!round.over()) advance(rules, chart, round, cards.draw());
      const std::int64_t points = scale.points(round.winnings(rules));
      score += points;
      if (job_.details) {
        tally.rounds.add_round(points, round.any_hand_bust(), is_natural(rules, round.hand(0)));
      }
    }
    tally.batches.add_session(batch_of(session), score, rounds);
    if (job_.details) tally.scores.add(floor_div(score, grain_));
  }

  Job job_;
  DealPlan plan_;
  std::int64_t grain_;
  std::vector<Tally> tallies_;
};

}  // namespace

std::unique_ptr<Evaluator> make_reference_evaluator(const Job& job) {
  return std::make_unique<ReferenceEvaluator>(job);
}

}  // namespace pitboss
