#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "apps/output/numbers.hpp"
#include "apps/output/words.hpp"
#include "apps/page/plots.hpp"
#include "apps/report/ranking.hpp"

namespace pitboss {
namespace {

constexpr std::size_t kMostDots = 2000;
constexpr std::size_t kMostIntervals = 15;

// "15 / 18", "mine.csv".
std::string label_of(const Json& entry) {
  constexpr std::size_t kMostBytes = 100;
  std::string label;
  for (const Json& part : entry.at("strategy")) {
    if (!part.is_object()) label += (label.empty() ? "" : " / ") + plain_text(part);
  }
  return label.substr(0, kMostBytes);
}

Json objective_axis(const Objective& objective) {
  using enum Objective::Kind;
  if (objective.kind == variance) return axis("Variance");
  std::string title = describe(objective);
  title.front() = static_cast<char>(std::toupper(title.front()));
  const bool money = objective.kind == mean || objective.kind == risk_adjusted;
  return axis(title, money ? "money" : objective.kind == p_ahead ? "share" : "plain");
}

Json interval_of(const Json& entry, const std::string& label, bool marked) {
  return {{"label", label},
          {"value", number(entry, "objective")},
          {"error", reach_of_field(entry, "objective")},
          {"marked", marked}};
}

Json dot_of(const Json& entry) {
  return {{"label", label_of(entry)},
          {"x", std::sqrt(number(entry, "variance"))},
          {"y", number(entry, "mean")}};
}

Json thinned(const Json& all) {
  Json kept = Json::array();
  for (std::size_t i = 0; i < all.size(); i += stride_for(all.size(), kMostDots))
    kept.push_back(all[i]);
  return kept;
}

// What the plots need of a ranking, from one pass over it. With several tables, all but `winners`
// are of the first.
struct Survey {
  std::size_t candidates = 0;
  bool raced = false;
  Json cells = Json::array();
  Json leaders = Json::array();
  Json front = Json::array();
  Json others = Json::array();
  Json winners = Json::array();

  explicit Survey(const Findings& findings) {
    const std::size_t stride = stride_for(findings.entries, kMostDots);
    Json table;
    for (std::size_t i = 0; i < findings.entries; ++i) {
      const Json entry = findings.entry(i);
      if (entry.contains("table") && entry.at("table") != table) {
        table = entry.at("table");
        winners.push_back(interval_of(entry, table_label(table, " "), false));
      }
      if (winners.size() <= 1) add(entry, candidates++ % stride == 0);
    }
  }

  void add(const Json& entry, bool sampled) {
    constexpr std::size_t kMostCells = kTwentyOne * kTwentyOne;
    const Json& strategy = entry.at("strategy");
    if (strategy.contains("hard") && strategy.at("hard").is_number() &&
        strategy.at("soft").is_number() && cells.size() < kMostCells) {
      cells.push_back({{"label", label_of(entry)},
                       {"x", strategy.at("hard")},
                       {"y", strategy.at("soft")},
                       {"value", number(entry, "objective")}});
    }
    // A race measures only its finalists well.
    const bool fresh = entry.value("fresh", true);
    raced = raced || !fresh;
    if (fresh && leaders.size() < kMostIntervals) {
      leaders.push_back(interval_of(entry, label_of(entry), entry.at("ties_best")));
    }
    if (fresh && entry.at("pareto").get<bool>()) {
      front.push_back(dot_of(entry));
    } else if (sampled || (fresh && entry.contains("fresh"))) {
      others.push_back(dot_of(entry));
    }
  }

  // A few stray thresholds make no map.
  bool has_map() const { return cells.size() >= 4 && 2 * cells.size() > candidates; }

  // Sentences for the end of a plot's note.
  std::string where() const { return winners.size() > 1 ? " At the first table." : ""; }
  std::string caveats() const {
    return (raced ? " Those that left the race early are measured roughly." : "") + where();
  }
};

Json intervals_plot(const std::string& title, const std::string& note, const Json& points,
                    const Json& values) {
  return plot("intervals", title, note,
              {{"points", points}, {"labels", axis("")}, {"values", values}});
}

void add_progress(Json& plots, const Json& history, const Json& objective,
                  const std::string& where) {
  Json best = Json::array();
  Json field = Json::array();
  for (const Json& step : thinned(history)) {
    const auto point = [&](const char* what) {
      return Json{{"phase", step.at("phase")}, {"x", step.at("rounds")}, {"y", step.at(what)}};
    };
    if (std::isfinite(number(step, "best"))) best.push_back(point("best"));
    field.push_back(point("candidates"));
  }
  if (best.size() < 2) return;
  Json rounds = axis("Rounds played", "count");
  Json candidates = axis("Candidates", "count");
  rounds["log"] = candidates["log"] = true;
  plots.push_back(plot("progress", "The search's progress",
                       "The leader at each step. Early leaders are flattered by luck." + where,
                       {{"points", best}, {"x", rounds}, {"y", objective}}));
  if (field.front().at("y") == field.back().at("y")) return;
  plots.push_back(plot("progress", "Candidates in play", "How many played at each step." + where,
                       {{"points", field}, {"x", rounds}, {"y", candidates}}));
}

Json winners_plot(Json winners, const Json& objective) {
  constexpr std::size_t kMostTables = 24;
  std::string note = "With 95% intervals.";
  if (winners.size() > kMostTables) {
    winners.erase(winners.begin() + kMostTables, winners.end());
    note += fmt::format(" The first {} tables.", kMostTables);
  }
  return intervals_plot("The best at each table", note, winners, objective);
}

Json map_plot(const Survey& survey, const Json& objective) {
  return plot("heat", "Where to stand",
              fmt::format("{} of each pair of thresholds. Lighter cells rank higher.{}",
                          plain_text(objective.at("title")), survey.caveats()),
              {{"cells", survey.cells},
               {"x", axis("Stand on hard")},
               {"y", axis("Stand on soft")},
               {"unit", objective.at("unit")}});
}

Json front_plot(const Survey& survey, const Json& winner) {
  const bool sampled = survey.front.size() + survey.others.size() < survey.candidates ||
                       survey.front.size() > kMostDots;
  return plot("front", "Reward against risk",
              fmt::format("No {} beats the Pareto front on both.{}{}",
                          survey.raced ? "finalist" : "candidate",
                          sampled ? " An even sample of the ranking." : "", survey.caveats()),
              {{"best", dot_of(winner)},
               {"front", thinned(survey.front)},
               {"others", survey.others},
               {"x", axis("SD of a session", "money")},
               {"y", axis("Mean score", "money")}});
}

}  // namespace

void add_sweep_plots(Json& plots, const Findings& findings) {
  const Json objective = objective_axis(findings.config.search.objective);
  const Survey survey(findings);
  const std::string where = survey.where();
  if (survey.winners.size() > 1) plots.push_back(winners_plot(survey.winners, objective));
  if (survey.has_map()) plots.push_back(map_plot(survey, objective));
  if (survey.candidates > 1) plots.push_back(front_plot(survey, findings.entry(0)));
  if (survey.leaders.size() > 1 || (plots.empty() && !survey.leaders.empty())) {
    plots.push_back(
        intervals_plot("The leaders",
                       "With 95% intervals. Orange marks the best and its ties: on the same shoes, "
                       "rivals can be told apart even where their intervals overlap." +
                           where,
                       survey.leaders, objective));
  }
  const Json& summary =
      findings.fields.contains("tables") ? findings.fields.at("tables").at(0) : findings.fields;
  if (summary.contains("search"))
    add_progress(plots, summary.at("search").at("history"), objective, where);
}

}  // namespace pitboss
