#include <fmt/format.h>

#include <cmath>

#include "apps/config/values.hpp"
#include "apps/output/numbers.hpp"
#include "apps/output/words.hpp"
#include "apps/report/tell.hpp"

namespace pitboss {
namespace {

std::string ev_text(double ev) { return signed_percent(ev, 4); }

// The cards of one of the flags, after `before`; or nothing.
std::string cards_text(const Findings& findings, const std::string& flag, const char* before) {
  const std::optional<std::string> typed = findings.option(flag);
  if (!typed) return "";
  std::string text;
  for (const Card card : parse_cards(*typed, "--" + flag)) {
    text.append(text.empty() ? before : " ").append(name(card));
  }
  return text;
}

std::optional<Margins> margins_in(const Json& entry) {
  if (!entry.contains("margins")) return std::nullopt;
  Margins margins;
  for (const Row row : kRows) {
    for (const Card upcard : kCards) {
      const Json& margin = entry.at("margins").at(name(row)).at(column(upcard));
      if (!margin.is_null()) margins.cells[row.index()][column(upcard)] = number(margin);
    }
  }
  return margins;
}

void add_values(Document& document, const Config& config, const Json& entry) {
  Table table("lr");
  table.add({"The best play by exact cards", ev_text(number(entry, "optimal_ev"))});
  table.add({"The best chart", ev_text(number(entry, "chart_ev"))});
  table.add({"Your strategy: " + describe_strategy(config), ev_text(number(entry, "strategy_ev"))});
  const std::string title = "EV of the first round, as a share of the bet";
  document.in_terminal(title + ":\n");
  document.figures(title, std::move(table));
}

void add_effects(Document& document, const Json& effects) {
  Table table("rr");
  table.add({"Removed", "Change in the best EV"});
  for (const Card card : kCards) {
    const Json& effect = effects.at(column(card));
    table.add({std::string(name(card)), effect.is_null() ? "none left" : ev_text(effect)});
  }
  document.table("Effects of removal", std::move(table));
}

void add_dealer(Document& document, const Json& upcards) {
  const Table::Cells heading = {"Upcard", "17", "18", "19", "20", "21", "natural", "bust"};
  Table table(std::string(heading.size(), 'r'));
  table.add(heading);
  for (const Json& chances : upcards) {
    Table::Cells row = {chances.at("upcard").get<std::string>()};
    for (std::size_t i = 1; i < heading.size(); ++i) {
      row.push_back(percent(number(chances, heading[i]), 2));
    }
    table.add(row);
  }
  const std::string title = "How the dealer's hand ends";
  document.in_terminal(title + ":\n");
  document.table(title, std::move(table));
}

void add_hand(Document& document, const Findings& findings, const Json& entry) {
  const Json& actions = entry.at("actions");
  const Json overall = findings.fields.value("actions_overall", actions);
  Table table("lrr");
  table.add({"Action", "EV, if no dealer's natural", "EV overall"});
  for (const auto& action : actions.items()) {
    table.add({action.key(), ev_text(number(action.value())),
               overall == actions ? "" : ev_text(number(overall, action.key()))});
  }
  table.drop_empty_columns();
  document.table("Each action", std::move(table));
  document.answer(fmt::format(
      "With {}{}: {}.", findings.option("hand") ? cards_text(findings, "hand", "") : "this hand",
      cards_text(findings, "upcard", " against "), entry.at("best_action").get<std::string>()));
}

}  // namespace

void tell_solve(Document& document, const Findings& findings) {
  const Rules& rules = findings.config.experiment.rules;
  const Json entry = findings.entry(0);
  const std::string removed = cards_text(findings, "remove", " Taken from the shoe: ");
  const bool counts = findings.config.count.counts();
  document.say(describe_round(rules) + removed + (removed.empty() ? "" : ".") +
               (counts ? " The count plays no part in this." : ""));
  if (entry.contains("margins") || !entry.contains("actions")) {
    document.chart("The best chart", rules, chart_in(entry.at("chart")), margins_in(entry));
  } else {
    document.in_terminal("\n");
  }
  add_values(document, findings.config, entry);
  if (entry.contains("effects_of_removal")) add_effects(document, entry.at("effects_of_removal"));
  if (entry.contains("dealer")) add_dealer(document, entry.at("dealer"));
  if (entry.contains("actions")) return add_hand(document, findings, entry);
  const double ev = number(entry, "chart_ev");
  document.answer(fmt::format("With the best chart, {} has an edge of {}.",
                              ev > 0 ? "the player" : "the house", percent(std::abs(ev), 4)));
}

}  // namespace pitboss
