#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "apps/commands/context.hpp"
#include "apps/config/values.hpp"
#include "apps/output/json.hpp"
#include "core/input_error.hpp"
#include "search/stopwatch.hpp"

namespace pitboss {
namespace {

std::vector<Card> cards_of(const Context& context, const std::string& flag) {
  return context.has(flag) ? parse_cards(context.text(flag), "--" + flag) : std::vector<Card>();
}

std::optional<Card> upcard_of(const Context& context) {
  const std::vector<Card> cards = cards_of(context, "upcard");
  if (cards.empty()) return std::nullopt;
  if (cards.size() > 1) throw InputError("--upcard takes one card");
  if (context.experiment().rules.upcard == Upcard::hidden) {
    throw InputError(
        "--upcard is given, but rules.upcard is hidden; leave it out, or add --rules.upcard shown");
  }
  if (!context.has("hand")) throw InputError("--upcard needs a hand, such as --hand \"10 6\"");
  return cards.front();
}

// Names the flag in whatever the solver refuses.
template <class Work>
auto blaming(const std::string& flag, Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", flag, error.what()));
  }
}

Json or_null(std::optional<double> value) { return value ? Json(*value) : Json(); }

Json margins_json(const Margins& margins) {
  Json rows;
  for (const Row row : kRows) {
    for (const Card upcard : kCards) rows[name(row)].push_back(or_null(margins.at(row, upcard)));
  }
  return rows;
}

Json effects_json(Solver& solver) {
  Json effects;
  for (const auto effect : blaming("--effects", [&] { return solver.effects_of_removal(); })) {
    effects.push_back(or_null(effect));
  }
  return effects;
}

Json dealer_json(const Solver& solver, const Composition& shoe) {
  Json upcards;
  for (const Card upcard : kCards) {
    if (shoe.count(upcard) == 0) continue;
    const DealerOutcomes outcomes = solver.dealer_outcomes(upcard);
    Json chances = {{"upcard", name(upcard)}};
    for (int total = DealerOutcomes::kLowestTotal; total <= kTwentyOne; ++total) {
      chances[std::to_string(total)] = outcomes.of_total(total);
    }
    chances["natural"] = outcomes.natural;
    chances["bust"] = outcomes.bust;
    upcards.push_back(chances);
  }
  return upcards;
}

}  // namespace

void solve(Context& context) {
  const Stopwatch stopwatch;
  const Rules& rules = context.experiment().rules;
  const std::vector<Card> removed = cards_of(context, "remove");
  const std::vector<Card> hand = cards_of(context, "hand");
  const std::optional<Card> upcard = upcard_of(context);
  if (!removed.empty() && rules.infinite()) {
    throw InputError(
        "--remove makes no difference to an infinite deck; set rules.decks to a number");
  }
  const Composition shoe = blaming("--remove", [&] { return Composition(rules, removed); });
  // `basic` is the chart for a full shoe, so it is loaded before any cards go.
  const Strategy strategy = context.strategy();
  Solver depleted(rules, shoe);
  Solver& solver = removed.empty() ? context.solver() : depleted;

  Json entry;
  Json sections = Json::object();
  if (context.has("margins")) entry["margins"] = margins_json(solver.margins());
  entry["optimal_ev"] = solver.optimal_ev();
  entry["chart_ev"] = solver.best_chart().ev;
  entry["strategy_ev"] = solver.strategy_ev(chart_of(strategy));
  entry["chart"] = chart_json(solver.best_chart().chart);
  if (context.has("effects")) entry["effects_of_removal"] = effects_json(solver);
  if (context.has("dealer")) entry["dealer"] = dealer_json(solver, shoe);
  if (!hand.empty()) {
    const auto values = blaming("--hand", [&] { return solver.action_values(hand, upcard); });
    for (const ActionValue& value : values) {
      entry["actions"][std::string(name(value.action))] = value.ev;
      sections["actions_overall"][std::string(name(value.action))] = value.ev_overall;
    }
    entry["best_action"] = name(values.front().action);
  }

  context.publish({.entries = 1,
                   .entry = [&](std::size_t) { return entry; },
                   .effort = {.resources = {.threads = context.config().resources().threads},
                              .seconds = stopwatch.seconds()},
                   .chart = solver.best_chart().chart,
                   .sections = [&] { return sections; }});
}

}  // namespace pitboss
