#include "core/exact/solver.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>

#include "core/exact/chart_search.hpp"
#include "core/exact/optimal_play.hpp"
#include "core/input_error.hpp"

namespace pitboss {
namespace {

std::span<const Card> one_or_every_card(std::optional<Card> card) {
  return card ? std::span(kCards).subspan(column(*card), 1) : std::span<const Card>(kCards);
}

void check_decision(const Rules& rules, const Composition& shoe, std::span<const Card> hand,
                    std::optional<Card> upcard) {
  if (upcard && rules.upcard == Upcard::hidden) {
    throw InputError("an upcard was given, but these rules hide it from the player");
  }
  if (!upcard && rules.upcard == Upcard::shown) {
    throw InputError("no upcard was given, but these rules show it to the player");
  }
  if (hand.size() < 2) {
    throw InputError(fmt::format("a hand needs at least two cards, not {}", hand.size()));
  }
  if (exact::set_of(hand) == exact::kBust) {
    std::int64_t total = 0;
    for (const Card card : hand) total += pips(card);
    throw InputError(fmt::format("the hand is bust: its cards add up to {}", total));
  }
  std::vector<Card> seen(hand.begin(), hand.end());
  if (upcard) seen.push_back(*upcard);
  shoe.require(seen);
}

}  // namespace

DealerOutcomes DealerOutcomes::given_no_natural() const {
  DealerOutcomes given{.totals = totals, .bust = bust / (1 - natural)};
  for (double& chance : given.totals) chance /= 1 - natural;
  return given;
}

struct Solver::State {
  State(const Rules& rules, const Composition& shoe) : table(rules, shoe) {}

  const Rules& rules() const { return table.rules(); }
  bool hidden() const { return rules().upcard == Upcard::hidden; }

  // With the upcard hidden there is one column, and the first upcard stands for them all.
  std::span<const Card> upcards() const { return std::span(kCards).first(hidden() ? 1 : kRanks); }
  Card standing_for(Card upcard) const { return hidden() ? kCards.front() : upcard; }

  // Columns are independent, so threads share them out. Their values add in a fixed order.
  template <class Work>
  void for_each_column(Work work) const {
    tbb::parallel_for(std::size_t{0}, upcards().size(), [&](std::size_t at) { work(kCards[at]); });
  }
  template <class Value>
  double sum_of_columns(Value value) const {
    std::array<double, kRanks> values{};
    for_each_column([&](Card upcard) { values[column(upcard)] = value(upcard); });
    return std::accumulate(values.begin(), values.end(), 0.0);
  }

  exact::Column& against(Card upcard) {
    std::optional<exact::Column>& known = columns[column(upcard)];
    if (!known) known.emplace(table, hidden() ? kCards : one_or_every_card(upcard));
    return *known;
  }
  exact::OptimalPlay& optimal_play(Card upcard) {
    std::optional<exact::OptimalPlay>& known = optimal_plays[column(upcard)];
    if (!known) known.emplace(against(upcard));
    return *known;
  }

  exact::Table table;
  std::array<std::optional<exact::Column>, kRanks> columns;
  std::array<std::optional<exact::OptimalPlay>, kRanks> optimal_plays;
  std::optional<double> optimal_ev;
  std::optional<BestChart> best_chart;
};

Solver::Solver(const Rules& rules, const Composition& shoe)
    : state_(std::make_unique<State>(rules, shoe)) {}
Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;
Solver::~Solver() = default;

double Solver::optimal_ev() {
  if (!state_->optimal_ev) {
    state_->optimal_ev = state_->sum_of_columns([&](Card upcard) {
      return state_->against(upcard).worth(state_->optimal_play(upcard).policy());
    });
  }
  return *state_->optimal_ev;
}

const BestChart& Solver::best_chart() {
  if (!state_->best_chart) {
    std::array<Chart, kRanks> found;
    state_->for_each_column([&](Card upcard) {
      exact::find_best_cells(state_->against(upcard), upcard, found[column(upcard)]);
    });
    Chart chart;
    for (const Row row : kRows) {
      for (const Card upcard : kCards) {
        const Card source = state_->standing_for(upcard);
        chart.at(row, upcard) = found[column(source)].at(row, source);
      }
    }
    chart = as_played(state_->rules(), chart);
    state_->best_chart = {chart, strategy_ev(chart)};
  }
  return *state_->best_chart;
}

Margins Solver::margins() {
  std::array<exact::ColumnMargins, kRanks> found;
  const Chart& best = best_chart().chart;
  state_->for_each_column([&](Card upcard) {
    found[column(upcard)] = find_margins(state_->against(upcard), upcard, best);
  });
  Margins margins;
  for (const Row row : kRows) {
    for (const Card upcard : kCards) {
      margins.cells[row.index()][column(upcard)] =
          found[column(state_->standing_for(upcard))][row.index()];
    }
  }
  return margins;
}

double Solver::strategy_ev(const Chart& chart) {
  if (state_->hidden() && uses_upcard(state_->rules(), chart)) {
    throw InputError("the strategy varies with the upcard, but these rules hide it");
  }
  return state_->sum_of_columns([&](Card upcard) {
    return state_->against(upcard).worth(exact::policy_of(state_->rules(), chart, upcard));
  });
}

std::vector<ActionValue> Solver::action_values(std::span<const Card> hand,
                                               std::optional<Card> upcard) {
  check_decision(state_->rules(), state_->table.shoe(), hand, upcard);
  const Card facing = upcard.value_or(kCards.front());
  exact::Seat& seat = state_->against(facing).seat();
  exact::OptimalPlay& play = state_->optimal_play(facing);
  const exact::SetId id = exact::set_of(hand);
  const Actions allowed = seat.allowed(id);

  // What is left of a certain natural's complement is rounding.
  const exact::Worth chance = seat.chance(id);
  if (chance.no_natural <= 1e-12 * chance.natural) {
    throw InputError("with these cards gone from the shoe, the dealer is sure to have a natural");
  }

  std::vector<Action> ranking;
  std::ranges::copy_if(kActions, std::back_inserter(ranking),
                       [&](Action action) { return allowed.has(action); });
  std::ranges::stable_sort(ranking, std::greater{},
                           [&](Action action) { return play.gain(id, action).total(); });

  std::vector<ActionValue> values;
  for (const Action action : ranking) {
    const exact::Worth worth = seat.bust_worth(id) + play.gain(id, action);
    const double ev = worth.no_natural / chance.no_natural;
    const bool peeked = exact::has_peeked(state_->rules(), allowed);
    values.push_back({action, ev, peeked ? ev : worth.total() / chance.total()});
  }
  return values;
}

DealerOutcomes Solver::dealer_outcomes(std::optional<Card> upcard) const {
  if (upcard) state_->table.shoe().require(std::array{*upcard});
  const exact::DealerHands dealer(state_->rules(), one_or_every_card(upcard));
  const exact::EndingChances chances =
      dealer.chances(state_->table.odds(), std::array{exact::kNoCards}).front();
  const double any = std::accumulate(chances.begin(), chances.end(), 0.0);

  DealerOutcomes outcomes{.natural = chances[exact::kNaturalEnding] / any,
                          .bust = std::max(chances[exact::kBustEnding] / any, 0.0)};
  static_assert(exact::kEndings.front().total.value == DealerOutcomes::kLowestTotal);
  for (std::size_t ending = 0; ending < outcomes.totals.size(); ++ending) {
    outcomes.totals[ending] = chances[ending] / any;
  }
  return outcomes;
}

std::array<std::optional<double>, kRanks> Solver::effects_of_removal() {
  const Composition& shoe = state_->table.shoe();
  std::array<std::optional<double>, kRanks> effects;
  for (const Card card : kCards) {
    if (shoe.count(card) == 0) continue;
    Solver depleted(state_->rules(), shoe.without(std::array{card}));
    effects[column(card)] = depleted.optimal_ev() - optimal_ev();
  }
  return effects;
}

}  // namespace pitboss
