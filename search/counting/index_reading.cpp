#include "search/counting/index_reading.hpp"

#include <algorithm>
#include <cmath>

#include "core/random/session_cards.hpp"
#include "search/counting/crossing.hpp"

namespace pitboss {
namespace {

constexpr int kLevels = CountLevels::kCount;
// An index beyond this share of a hand's rounds would almost never be used.
constexpr double kRareShare = 0.002;
constexpr double kErrorsOfDoubt = 3;

// kDecisions from last to first: each is weighed against the best of those before it here.
constexpr std::array kRising = {Action::hit, Action::double_down, Action::split, Action::surrender};

}  // namespace

DecisionRates::DecisionRates(const Experiment& experiment, const Chart& chart) {
  constexpr int kRounds = 1'000'000;
  constexpr double kWeight = 1.0 / kRounds;
  const Rules& rules = experiment.rules;
  const DealPlan plan(rules.decks);
  SessionCards cards(plan, session_layout(rules, kRounds), {experiment.seed, Purpose::search}, 0);
  for (int played = 0; played < kRounds && cards.begin_round(); ++played) {
    for (Round round; !round.over();) {
      round.take(rules, cards.draw());
      if (round.awaits() == Round::Awaits::insurance) {
        insurance_ += kWeight;
        round.insure(rules, false);
      }
      if (round.awaits() != Round::Awaits::decision) continue;
      const Action taken = decide(rules, chart, round);
      note(rules, round, taken, kWeight);
      round.act(rules, taken);
    }
  }
}

void DecisionRates::note(const Rules& rules, const Round& round, Action taken, double weight) {
  const Actions allowed = round.allowed(rules);
  const Row row = row_for(round.hand(round.current()), allowed);
  auto& rates = rates_[row.index()][column(round.dealer().first)];
  for (const Action decision : kDecisions) {
    if (allowed.has(decision)) rates[static_cast<int>(decision)] += weight;
    if (decision == taken) break;
  }
}

// One decision against the play that would otherwise follow.
class IndexReader::Comparison {
 public:
  Comparison(const std::map<Action, CountSample>& samples, Action decision, const Policy& otherwise)
      : played_(samples.at(decision).played()) {
    for (int left_out = 0; left_out <= kBatches; ++left_out) {
      const auto batch = left_out < kBatches ? std::optional(left_out) : std::nullopt;
      CountProfile rival;
      for (const auto& [action, sample] : samples) {
        const CountProfile profile = sample.profile(batch);
        for (int level = 0; level < kLevels; ++level) {
          if (otherwise[level] != action) continue;
          rival.rounds[level] = profile.rounds[level];
          rival.won[level] = profile.won[level];
        }
      }
      gains_.push_back(Gains::between(samples.at(decision).profile(batch), rival));
    }
    range_ = usual_levels(gains().share, kRareShare);
    level_ = find_crossing(gains(), range_);
  }

  const Gains& gains() const { return gains_.back(); }
  Line line() const { return fit_near(gains(), level_); }

  // Whether the better play may differ between the usual counts.
  bool may_cross() const {
    const auto clear_sign = [&](int level) {
      const Jackknife gain = measure([&](const Gains& each) { return fit(each).at(level); });
      return std::abs(gain.value()) > kErrorsOfDoubt * gain.standard_error()
                 ? std::copysign(1.0, gain.value())
                 : 0;
    };
    return clear_sign(range_.low) * clear_sign(range_.high) <= 0 || crosses();
  }

  // Whether it clearly changes with the count, and seems to do so among the usual ones.
  bool crosses() const {
    const Jackknife slope = measure([](const Gains& each) { return fit(each).slope; });
    return level_ > range_.low && level_ < range_.high && slope.value() * line().slope > 0 &&
           std::abs(slope.value()) > kErrorsOfDoubt * slope.standard_error();
  }

  double crossing() const { return level_; }
  double crossing_error() const {
    return measure([&](const Gains& each) { return fit_near(each, level_).crossing(); })
        .standard_error();
  }

 private:
  template <class Figure>
  Jackknife measure(Figure figure) const {
    return {played_, [&](std::optional<int> left_out) {
              return figure(gains_[left_out.value_or(kBatches)]);
            }};
  }

  Jackknife::Batches played_;
  std::vector<Gains> gains_;  // without each batch, and last with all
  LevelRange range_{};
  double level_ = 0;
};

IndexReader::IndexReader(const Experiment& experiment, const Chart& chart)
    : experiment_(experiment),
      chart_(chart),
      levels_(experiment.counter->system, experiment.rules.decks),
      rates_(experiment, chart) {}

bool IndexReader::chart_takes(const Question& question, Action decision) const {
  if (!question.hand) return false;
  const Rules& rules = experiment_.rules;
  const Hand hand = question.hand->opening_hand();
  Actions allowed = allowed_actions(rules, hand, 1);
  for (Action taken = decide(rules, chart_, hand, allowed, question.upcard);;
       taken = decide(rules, chart_, hand, allowed, question.upcard)) {
    if (taken <= decision) return taken == decision;
    allowed.remove(taken);
  }
}

double IndexReader::rate_of(const Question& question, Action decision) const {
  return question.hand ? rates_.at(*question.hand, question.upcard, decision) : rates_.insurance();
}

std::vector<Action> IndexReader::actions_to_play(const Question& question) const {
  std::vector<Action> actions;
  bool needs_a_rival = false;
  for (const Action decision : kDecisions) {
    const bool open = question.open.has(decision);
    if (!open && !(needs_a_rival && chart_takes(question, decision))) continue;
    actions.push_back(decision);
    needs_a_rival = open;
  }
  if (needs_a_rival) actions.push_back(Action::stand);
  return actions;
}

FoundIndex IndexReader::index_from(const Question& question, Action decision,
                                   const Comparison& comparison, const Policy& otherwise) const {
  const Line line = comparison.line();
  const int first = static_cast<int>(std::ceil(comparison.crossing()));
  ListedIndex index{question.hand, question.upcard, decision, levels_.count_at(first)};
  if (line.slope < 0) index.action = otherwise[first];
  if (line.slope < 0 && decision != Action::hit) index.instead_of = decision;

  const bool charted = chart_takes(question, decision);
  double worth = 0;
  for (int level = 0; level < kLevels; ++level) {
    if (index.index().holds_at(levels_.count_at(level)) == charted) continue;
    worth += comparison.gains().share[level] * std::abs(line.at(level)) *
             experiment_.counter->bets[level];
  }
  return {index, levels_.lowest() + comparison.crossing(), comparison.crossing_error(),
          worth * rate_of(question, decision)};
}

void IndexReader::read(Question& question, const std::map<Action, CountSample>& samples) const {
  question.found.clear();
  Policy policy;
  policy.fill(Action::stand);
  for (const Action decision : kRising) {
    Index takes = chart_takes(question, decision) ? Index::from(levels_.lowest()) : Index();
    if (question.open.has(decision)) {
      const Comparison comparison(samples, decision, policy);
      if (!comparison.may_cross()) question.open.remove(decision);
      // Insurance can only be taken from some count up.
      if (comparison.crosses() && (question.hand || comparison.line().slope > 0)) {
        question.found.push_back(index_from(question, decision, comparison, policy));
        takes = question.found.back().index.index();
      }
    }
    for (int level = 0; level < kLevels; ++level) {
      if (takes.holds_at(levels_.count_at(level))) policy[level] = decision;
    }
  }
}

}  // namespace pitboss
