#include "apps/report/ranking.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "apps/output/numbers.hpp"
#include "apps/output/words.hpp"

namespace pitboss {
namespace {

std::string pareto_legend(bool raced) {
  return fmt::format("Pareto: no other has both a higher mean and a lower variance{}.",
                     raced ? " on the same shoes" : "");
}

// Notes what each mark means, when it is first used.
std::string marks(const Json& entry, bool is_best, std::vector<std::string>& legend) {
  std::string text;
  const auto mark = [&](bool applies, const std::string& word, const std::string& meaning) {
    if (!applies) return;
    text += word + " ";
    const std::string line = fmt::format("{}: {}.", word, meaning);
    if (std::ranges::count(legend, line) == 0) legend.push_back(line);
  };
  const bool duplicate = entry.value("duplicate", false);
  mark(duplicate, "same", "plays as the row above");
  mark(entry.at("ties_best").get<bool>() && !is_best && !duplicate, "tie", "may be the best");
  return text + (entry.at("pareto").get<bool>() ? "Pareto" : "");
}

// Version 0.1.0 saved no `lead`, and the error of a paired difference cannot be recovered.
Json lead_of(const Ranking& ranking) {
  if (ranking.summary.contains("candidates") || ranking.entries == 1) {
    return ranking.summary.value("lead", Json());
  }
  std::size_t ties = 0;
  for (std::size_t place = 1; place < ranking.entries; ++place) {
    ties += ranking.entry(place).at("ties_best").get<bool>() ? 1 : 0;
  }
  return {{"by",
           std::abs(number(ranking.entry(0), "objective") - number(ranking.entry(1), "objective"))},
          {"ties", ties}};
}

std::string lead_sentence(const Ranking& ranking, const Json& lead) {
  const Objective& objective = ranking.objective();
  const Json best = ranking.entry(0);
  const bool paired = lead.contains("by_se");
  const double uncertainty =
      half_interval(best, paired ? number(lead, "by_se") : number(best, "objective_se"));
  const double by = number(lead, "by");
  return fmt::format("{} {} the next in {} by {}{}.",
                     best.value("fresh", false) ? "On fresh cards it" : "It",
                     by < 0 ? "trails" : "leads", describe(objective),
                     in_units(objective, std::abs(by), uncertainty),
                     paired ? " ± " + in_units(objective, uncertainty, uncertainty) : "");
}

std::string at_confidence(const Ranking& ranking) {
  return fmt::format("At {:g}% confidence,", 100 * ranking.table.search.confidence);
}

std::string grid_certainty(const Ranking& ranking, const Json& lead) {
  const std::uint64_t ties = lead.at("ties");
  if (ties == 0) return at_confidence(ranking) + " it beats every other candidate.";
  return fmt::format("{} {} cannot be told from it; more sessions may part them.",
                     at_confidence(ranking), counted(ties, "other candidate"));
}

std::string race_certainty(const Ranking& ranking) {
  const Json& search = ranking.summary.at("search");
  const double tolerance = number(search, "tolerance");
  const double shortfall = number(search, "shortfall");
  if (std::isnan(shortfall)) return "The search was stopped before it could promise anything.";
  const auto amount = [&](double value) { return in_units(ranking.objective(), value, value); };
  const char* rival = ranking.table.search.method == Method::evolve ? "finalist" : "candidate";
  const std::string promise =
      shortfall == 0 ? fmt::format("{} it beats every other {}", at_confidence(ranking), rival)
                     : fmt::format("{} no {} is better by more than {}", at_confidence(ranking),
                                   rival, amount(shortfall));
  if (search.at("stopped") == "tolerance") {
    return fmt::format("{}, so the race stopped within its tolerance of {}.", promise,
                       amount(tolerance));
  }
  if (search.at("stopped") != "budget") return promise + ", as far as the race went.";
  return fmt::format(
      "{}. The budget was spent before that came down to the tolerance of {}; "
      "raise {} to go on.",
      promise, amount(tolerance), ranking.table.search.budget ? "search.budget" : "run.sessions");
}

}  // namespace

std::string count_cell(const Json& entry, const char* field) {
  return entry.at("strategy").value(field, "");
}

std::string describe_candidate(const Json& entry) {
  std::string play = describe(strategy_in(entry));
  const std::string system = count_cell(entry, "system");
  if (system.empty() || system == "none") return play;
  return fmt::format("{}, counting {} with the ramp {}", play, system, count_cell(entry, "ramp"));
}

double half_interval(const Json& entry, double standard_error) {
  const std::uint64_t sessions = entry.at("sessions");
  return reach_of_95(std::min<std::uint64_t>(sessions, kBatches)) * standard_error;
}

void Ranking::add_rows(Document& document, const std::string& title) const {
  const Json winner = entry(0);
  const Estimate best = estimate_in(winner);
  const int decimals = decimals_for(reach_of_95(best.sessions) * best.mean_se);
  const int spread_decimals = decimals_for(std::sqrt(best.variance));
  const int ev_decimals =
      std::max(3, decimals_for(100 * reach_of_95(best.sessions) * best.ev_per_round_se) - 1);
  const double uncertainty = half_interval(winner, number(winner, "objective_se"));
  const auto amount = [&](double value) { return in_units(objective(), value, uncertainty); };
  const auto if_other = [&](double value) {
    return objective().kind == Objective::Kind::mean ? "" : amount(value);
  };
  const bool raced = summary.contains("search");

  // Counters are told apart by their counts, and judged by SCORE more than by a session's spread.
  const bool counts = winner.contains("di");
  const auto if_flat = [&](const std::string& cell) { return counts ? "" : cell; };
  const bool one_chart = counts && table.strategy.charts.size() == 1 && table.search.hard.empty() &&
                         table.search.space != SearchSpace::chart;

  Table rows("rlrrllrrrrrrrrrrrrl");
  rows.add({"Rank", "Chart", "Hard", "Soft", "System", "Ramp",
            objective().kind == Objective::Kind::di ? "DI" : "Objective", "±95%", "SCORE", "Mean",
            "±95%", "Variance", "SD", "Ahead", "EV/round", "Behind", "±95%", "Sessions"});
  std::vector<std::string> legend = {pareto_legend(raced)};
  for (std::size_t place = 0; place < std::min(document.rows(), entries); ++place) {
    const Json line = entry(place);
    const Estimate estimate = estimate_in(line);
    const Strategy strategy = strategy_in(line);
    const auto* totals = strategy.thresholds();
    const bool paired = place > 0 && line.value("fresh", false);
    rows.add({std::to_string(place + 1),
              totals != nullptr || one_chart ? "" : strategy.named_chart()->name,
              totals != nullptr ? describe(totals->hard) : "",
              totals != nullptr ? describe(totals->soft) : "", count_cell(line, "system"),
              count_cell(line, "ramp"), if_other(number(line, "objective")),
              if_other(half_interval(line, number(line, "objective_se"))),
              counts ? fixed(number(line, "score"), 1) : "", dollars(estimate.mean, decimals),
              fixed(reach_of_95(estimate.sessions) * estimate.mean_se, decimals),
              if_flat(fixed(estimate.variance, decimals_for(best.variance))),
              fixed(std::sqrt(estimate.variance), spread_decimals),
              if_flat(percent(estimate.p_ahead, 2)),
              signed_percent(estimate.ev_per_round, ev_decimals),
              paired ? amount(number(line, "margin")) : "",
              paired ? amount(half_interval(line, number(line, "margin_se"))) : "",
              raced ? grouped(estimate.sessions) : "", marks(line, place == 0, legend)});
  }
  std::string note = fmt::format("{}", fmt::join(legend, " "));
  if (winner.value("fresh", false) && std::min(document.rows(), entries) > 1) {
    note += "\nBehind: the winner's lead on fresh cards, which only finalists played.";
  }
  rows.drop_empty_columns();
  document.table(title, std::move(rows), document.rows_left_out(entries) + note);
}

std::string Ranking::verdict() const {
  const Json best = entry(0);
  const Json lead = lead_of(*this);
  std::string text = fmt::format("It {}.", describe(estimate_in(best)));
  if (!lead.is_null()) text += " " + lead_sentence(*this, lead);
  if (summary.contains("search")) {
    if (entries > 1) text += " " + race_certainty(*this);
    if (!best.at("fresh").get<bool>()) text += " The cards that chose it flatter its figures.";
  } else if (!lead.is_null()) {
    text += " " + grid_certainty(*this, lead);
  }
  const std::size_t candidates = summary.value("candidates", entries);
  if (entries == candidates) return text;
  return fmt::format("{} Only {} of the {} were reached.", text, grouped(entries),
                     counted(candidates, "candidate"));
}

}  // namespace pitboss
