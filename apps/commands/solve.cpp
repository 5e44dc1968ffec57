#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "apps/commands/context.hpp"
#include "apps/config/values.hpp"
#include "apps/output/chart_grid.hpp"
#include "apps/output/json.hpp"
#include "apps/output/numbers.hpp"
#include "apps/output/table.hpp"
#include "apps/output/words.hpp"
#include "core/input_error.hpp"
#include "search/stopwatch.hpp"

namespace pitboss {
namespace {

// Each part of the answer adds its text and its fields.
struct Answer {
  std::string text;
  Json fields = Json::object();
};

std::string ev_text(double ev) { return signed_percent(ev, 4); }

std::vector<Card> cards_of(const Context& context, const std::string& flag) {
  return context.has(flag) ? parse_cards(context.text(flag), "--" + flag) : std::vector<Card>();
}

std::string spelled(const std::vector<Card>& cards) {
  std::string text;
  for (const Card card : cards) text.append(text.empty() ? "" : " ").append(name(card));
  return text;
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

void add_hand(Answer& answer, Solver& solver, const std::vector<Card>& hand,
              std::optional<Card> upcard) {
  const auto values = blaming("--hand", [&] { return solver.action_values(hand, upcard); });
  const bool natural_may_come = std::ranges::any_of(
      values, [](const ActionValue& value) { return value.ev != value.ev_overall; });
  Table table("lrr");
  table.add({"Action", "EV, if no dealer's natural", natural_may_come ? "EV overall" : ""});
  for (const ActionValue& value : values) {
    answer.fields["actions"][std::string(name(value.action))] = value.ev;
    table.add({std::string(name(value.action)), ev_text(value.ev),
               natural_may_come ? ev_text(value.ev_overall) : ""});
  }
  answer.fields["best_action"] = name(values.front().action);
  answer.text += fmt::format("\n{}\nWith {}{}: {}.\n", table.text(), spelled(hand),
                             upcard ? fmt::format(" against {}", name(*upcard)) : "",
                             name(values.front().action));
}

void add_values(Answer& answer, Solver& solver, const Strategy& strategy) {
  Table table("lr");
  const auto add = [&](const char* field, const std::string& label, double ev) {
    answer.fields[field] = ev;
    table.add({label, ev_text(ev)});
  };
  add("optimal_ev", "The best play by exact cards", solver.optimal_ev());
  add("chart_ev", "The best chart", solver.best_chart().ev);
  add("strategy_ev", "Your strategy: " + describe(strategy),
      solver.strategy_ev(chart_of(strategy)));
  answer.fields["chart"] = chart_json(solver.best_chart().chart);
  answer.text += "\nEV of the first round, as a share of the bet:\n" + table.text();
}

void add_margins(Answer& answer, const Rules& rules, Solver& solver) {
  const Margins margins = solver.margins();
  for (const Row row : kRows) {
    for (const Card upcard : kCards) {
      const std::optional<double> margin = margins.at(row, upcard);
      answer.fields["margins"][name(row)].push_back(margin ? Json(*margin) : Json());
    }
  }
  answer.text += "\n" + chart_grid(rules, solver.best_chart().chart, margins);
}

void add_effects(Answer& answer, Solver& solver) {
  const auto effects = blaming("--effects", [&] { return solver.effects_of_removal(); });
  Table table("rr");
  table.add({"Removed", "Change in the best EV"});
  for (const Card card : kCards) {
    const std::optional<double> effect = effects[column(card)];
    answer.fields["effects_of_removal"].push_back(effect ? Json(*effect) : Json());
    table.add({std::string(name(card)), effect ? ev_text(*effect) : "none left"});
  }
  answer.text += "\n" + table.text();
}

void add_dealer(Answer& answer, const Solver& solver, const Composition& shoe) {
  Table table("rrrrrrrr");
  const Table::Cells endings = {"17", "18", "19", "20", "21", "natural", "bust"};
  Table::Cells heading = {"Upcard"};
  heading.insert(heading.end(), endings.begin(), endings.end());
  table.add(heading);
  for (const Card upcard : kCards) {
    if (shoe.count(upcard) == 0) continue;
    const DealerOutcomes outcomes = solver.dealer_outcomes(upcard);
    std::vector<double> chances(outcomes.totals.begin(), outcomes.totals.end());
    chances.insert(chances.end(), {outcomes.natural, outcomes.bust});
    Table::Cells row = {std::string(name(upcard))};
    Json fields = {{"upcard", name(upcard)}};
    for (std::size_t i = 0; i < chances.size(); ++i) {
      fields[endings[i]] = chances[i];
      row.push_back(percent(chances[i], 2));
    }
    answer.fields["dealer"].push_back(fields);
    table.add(row);
  }
  answer.text += "\nHow the dealer's hand ends:\n" + table.text();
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

  Answer answer;
  answer.text = wrap(describe_round(rules) +
                     (removed.empty() ? "" : " Taken from the shoe: " + spelled(removed) + "."));
  if (context.has("margins")) {
    add_margins(answer, rules, solver);
  } else if (hand.empty()) {
    answer.text += "\n" + chart_grid(rules, solver.best_chart().chart);
  }
  add_values(answer, solver, strategy);
  if (context.has("effects")) add_effects(answer, solver);
  if (context.has("dealer")) add_dealer(answer, solver, shoe);
  if (!hand.empty()) add_hand(answer, solver, hand, upcard);

  context.publish({.text = answer.text,
                   .entries = 1,
                   .entry = [&](std::size_t) { return answer.fields; },
                   .effort = {.resources = {.threads = context.config().resources().threads},
                              .seconds = stopwatch.seconds()},
                   .chart = solver.best_chart().chart});
}

}  // namespace pitboss
