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

// A ranking's rows, with the decimals that its winner's errors deserve. A column that does not
// apply has empty cells.
class RowFormat {
 public:
  explicit RowFormat(const Ranking& ranking)
      : ranking_(ranking),
        winner_(ranking.entry(0)),
        best_(estimate_in(winner_)),
        objective_reach_(reach_of_field(winner_, "objective")),
        decimals_(decimals_for(reach_of_mean(best_))),
        ev_decimals_(std::max(3, decimals_for(100 * reach_of_ev(best_)) - 1)) {}

  Table::HeadedCells cells(std::size_t place, const Json& line) const {
    const Estimate estimate = estimate_in(line);
    const Objective::Kind kind = ranking_.objective().kind;
    const bool by_mean = kind == Objective::Kind::mean;
    const bool paired = place > 0 && line.value("fresh", false);
    Table::HeadedCells row = candidate_cells(line, !has_one_chart());
    row.insert(row.begin(), {"Rank", 'r', std::to_string(place + 1)});
    const auto add = [&](const char* heading, std::string text) {
      row.push_back({heading, 'r', std::move(text)});
    };
    add(kind == Objective::Kind::di ? "DI" : "Objective",
        by_mean ? "" : amount(number(line, "objective")));
    add("±95%", by_mean ? "" : amount(reach_of_field(line, "objective")));
    add("SCORE", counts() ? fixed(number(line, "score"), 1) : "");
    add("Mean", dollars(estimate.mean, decimals_));
    add("±95%", fixed(reach_of_mean(estimate), decimals_));
    add("Variance", counts() ? "" : fixed(estimate.variance, decimals_for(best_.variance)));
    add("SD", fixed(std::sqrt(estimate.variance), decimals_for(std::sqrt(best_.variance))));
    add("Ahead", counts() ? "" : percent(estimate.p_ahead, 2));
    add("EV/round", signed_percent(estimate.ev_per_round, ev_decimals_));
    add("Behind", paired ? amount(number(line, "margin")) : "");
    add("±95%", paired ? amount(reach_of_field(line, "margin")) : "");
    add("Sessions", ranking_.raced() ? grouped(estimate.sessions) : "");
    return row;
  }

 private:
  // Counters are told apart by their counts, and judged by SCORE more than by a session's spread.
  bool counts() const { return winner_.contains("di"); }
  bool has_one_chart() const {
    const Config& table = ranking_.table;
    return counts() && table.strategy.charts.size() == 1 && table.search.hard.empty() &&
           table.search.space != SearchSpace::chart;
  }
  std::string amount(double value) const {
    return in_units(ranking_.objective(), value, objective_reach_);
  }

  const Ranking& ranking_;
  Json winner_;
  Estimate best_;
  double objective_reach_;
  int decimals_;
  int ev_decimals_;
};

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
      paired ? reach_of(best, number(lead, "by_se")) : reach_of_field(best, "objective");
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

Table::HeadedCells candidate_cells(const Json& entry, bool name_the_chart) {
  const Strategy strategy = strategy_in(entry);
  const Thresholds* totals = strategy.thresholds();
  return {{"Chart", 'l', totals == nullptr && name_the_chart ? strategy.named_chart()->name : ""},
          {"Hard", 'r', totals != nullptr ? describe(totals->hard) : ""},
          {"Soft", 'r', totals != nullptr ? describe(totals->soft) : ""},
          {"System", 'l', count_cell(entry, "system")},
          {"Ramp", 'l', count_cell(entry, "ramp")}};
}

std::string table_label(const Json& table, std::string_view between) {
  std::vector<std::string> parts;
  for (const auto& [key, value] : table.items()) {
    if (!value.is_null())
      parts.push_back(fmt::format("{}{}{}", without_section(key), between, setting_text(value)));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

void Ranking::add_rows(Document& document, const std::string& title) const {
  const RowFormat format(*this);
  const std::size_t shown = std::min(document.rows(), entries);
  std::vector<std::string> legend = {pareto_legend(raced())};
  Table rows;
  for (std::size_t place = 0; place < shown; ++place) {
    const Json line = entry(place);
    Table::HeadedCells cells = format.cells(place, line);
    cells.push_back({"", 'l', marks(line, place == 0, legend)});
    rows.add_headed(std::move(cells));
  }
  rows.drop_empty_columns();

  std::string note = fmt::format("{}{}", document.rows_left_out(entries), fmt::join(legend, " "));
  if (entry(0).value("fresh", false) && shown > 1) {
    note += "\nBehind: the winner's lead on fresh cards, which only finalists played.";
  }
  document.table(title, std::move(rows), note);
}

std::string Ranking::verdict() const {
  const Json best = entry(0);
  const Json lead = lead_of(*this);
  std::string text = fmt::format("It {}.", describe(estimate_in(best)));
  if (!lead.is_null()) text += " " + lead_sentence(*this, lead);
  if (raced()) {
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
