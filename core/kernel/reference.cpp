#include "core/kernel/reference.hpp"

#include <optional>

#include "core/game/counter.hpp"
#include "core/random/session_cards.hpp"

namespace pitboss {
namespace {

class ReferenceEvaluator final : public Evaluator {
 public:
  explicit ReferenceEvaluator(const Job& job)
      : job_(job),
        plan_(job.deal_plan()),
        grain_(score_grain(job)),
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
  // What the round takes when this card is dealt to it.
  Card as_forced(int dealt, Card card) const {
    const bool forced = job_.opening && dealt < std::ssize(job_.opening->cards);
    return forced ? job_.opening->cards[dealt] : card;
  }

  // Plays the round to its end, and returns the level of its bet.
  int play_counting(const Chart& chart, SessionCards& cards, ShoeCount& count, Round& round) const {
    if (cards.pass_is_new()) count.shuffle();
    int bet_at = count.value();
    for (int dealt = 0; !round.over(); ++dealt) {
      const Card card = cards.draw();
      count_card(count, round, card);
      if (job_.opening && dealt + 1 == job_.rules.opening_cards()) bet_at = count.value();
      advance(job_.rules, chart, job_.counter->indices, round, as_forced(dealt, card),
              count.value());
    }
    count.end_round();
    return CountLevels(job_.counter->system, job_.rules.decks).level_of(bet_at);
  }

  void play_session(const Chart& chart, std::uint64_t session, Tally& tally) const {
    const Rules& rules = job_.rules;
    const PointScale scale(rules);
    SessionCards cards(plan_, session_layout(rules, job_.games), job_.stream, session);
    std::int64_t score = 0;
    std::int64_t rounds = 0;
    std::optional<ShoeCount> count;
    if (job_.counter) count.emplace(job_.counter->system, rules.decks, job_.gone());
    for (; cards.begin_round(); ++rounds) {
      Round round;
      const int level = count ? play_counting(chart, cards, *count, round) : 0;
      for (int dealt = 0; !round.over(); ++dealt) {
        advance(rules, chart, round, as_forced(dealt, cards.draw()));
      }
      const std::int64_t points = scale.points(round.winnings(rules));
      score += points * (count ? job_.counter->bets[level] : 1);
      if (count) tally.by_count.add(level, batch_of(session), {1, points, points * points});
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
