#include "apps/page/plots.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "apps/output/histogram.hpp"
#include "apps/output/numbers.hpp"

namespace pitboss {
namespace {

// Gathers a bar plot.
class Bars {
 public:
  Bars(const Json& labels, const Json& values)
      : parts_({{"labels", labels},
                {"values", values},
                {"names", Json::array()},
                {"series", Json::array()}}) {}

  void name(const std::string& name) { parts_["names"].push_back(name); }
  Json& series(const std::string& name) {
    Json& all = parts_["series"];
    const auto found = std::find_if(all.begin(), all.end(),
                                    [&](const Json& one) { return one.at("name") == name; });
    return found != all.end() ? *found : all.emplace_back(Json{{"name", name}});
  }
  void value(const std::string& series_name, double value) {
    series(series_name)["data"].push_back(value);
  }
  void turn_sideways() { parts_["sideways"] = true; }
  Json titled(const std::string& title, const std::string& note) const {
    return plot("bars", title, note, parts_);
  }

 private:
  Json parts_;
};

Json scores_plot(const Json& entry) {
  Bars bars(axis("Score, from"), axis("Share of sessions", "share"));
  const std::vector<Bin> bins = bins_in(entry.at("histogram"));
  for (const Bin& bin : bins) {
    bars.name(&bin == &bins.front() && bins.size() > 1 ? "less" : dollars(bin.from));
    bars.value("Sessions", static_cast<double>(bin.sessions) / number(entry, "sessions"));
    bars.series("Sessions")["signs"].push_back(bin.from);
  }
  return bars.titled("How sessions end",
                     "Orange sessions lost money. The outer bars take in the rarest scores.");
}

void add_count_plots(Json& plots, const Json& entry) {
  constexpr double kRarestShown = 0.002;
  Json edges = Json::array();
  Bars shares(axis("Count"), axis("Share of rounds", "share"));
  for (const Json& level : entry.at("by_count")) {
    if (number(level, "frequency") < kRarestShown) continue;
    const std::string count = plain_text(level.at("count"));
    const double ev = number(level, "ev");
    edges.push_back({{"label", count},
                     {"value", ev},
                     {"error", reach_of(entry, number(level, "ev_se"))},
                     {"marked", ev < 0}});
    shares.name(count);
    shares.value("Rounds", number(level, "frequency"));
    shares.series("Rounds")["signs"].push_back(ev);
  }
  plots.push_back(plot("intervals", "Edge by count",
                       "What a bet wins at each count before the deal, with its 95% interval.",
                       {{"points", edges},
                        {"upright", true},
                        {"labels", axis("Count")},
                        {"values", axis("Player's edge", "share")}}));
  plots.push_back(shares.titled("How often each count comes",
                                "Blue counts favour the player. The rarest are left out."));
}

// Of a session's games, or of replayed rounds. Many are taken in groups.
Json running_plot(const Findings& findings, const std::string& step, const std::string& field) {
  constexpr std::size_t kMostBars = 300;
  const std::size_t group = stride_for(findings.entries, kMostBars);
  Bars bars(axis(step == "game" ? "Game" : "Round"), axis("Score", "money"));
  double running = 0;
  double before = 0;
  for (std::size_t done = 1; done <= findings.entries; ++done) {
    running += number(findings.entry(done - 1), field);
    if (done % group != 0 && done != findings.entries) continue;
    bars.name(grouped(done));
    bars.value("Result", running - before);
    bars.value("Running score", before = running);
  }
  bars.series("Running score")["line"] = true;
  return bars.titled(
      "Results and running score",
      fmt::format("Each bar is {}, and the line adds them up.", counted(group, step)));
}

void add_solver_plots(Json& plots, const Json& entry) {
  if (entry.contains("actions")) {
    Bars bars(axis(""), axis("EV, as a share of the bet", "share"));
    for (const auto& action : entry.at("actions").items()) {
      bars.name(action.key());
      bars.value("EV", number(action.value()));
    }
    plots.push_back(
        bars.titled("What each action is worth", "Given that the dealer has no natural."));
  }
  if (entry.contains("effects_of_removal")) {
    Bars bars(axis("Card removed"), axis("Change in EV", "share"));
    for (const Card card : kCards) {
      bars.name(std::string(name(card)));
      bars.value("Change", number(entry.at("effects_of_removal").at(column(card))));
    }
    plots.push_back(bars.titled("Effects of removal", "Losing a blue card helps the player."));
  }
  if (entry.contains("dealer")) {
    Bars bars(axis("Upcard"), axis("Chance of a bust", "share"));
    for (const Json& upcard : entry.at("dealer")) {
      bars.name(upcard.at("upcard"));
      bars.value("Bust", number(upcard, "bust"));
    }
    plots.push_back(bars.titled("How often the dealer busts", "When the hand is played out."));
  }
}

Json indices_plot(const Findings& findings) {
  constexpr std::size_t kMostBars = 18;
  Bars bars(axis(""), axis("Worth, as a share of a bet on each round", "share"));
  bars.turn_sideways();
  for (std::size_t i = 0; i < std::min(findings.entries, kMostBars); ++i) {
    const Json entry = findings.entry(i);
    bars.name(fmt::format("{} v {}: {} at {}", plain_text(entry.at("hand")),
                          plain_text(entry.at("upcard")), plain_text(entry.at("action")),
                          plain_text(entry.at("index"))));
    bars.value("Worth", number(entry, "worth"));
  }
  return bars.titled("What the best indices are worth",
                     "Each against always playing by the chart.");
}

Json speeds_plot(const Findings& findings) {
  Bars bars(axis("Backend × threads"), axis("Rounds a second", "count"));
  const Json first_work = findings.entry(0).at("work");
  for (std::size_t i = 0; i < findings.entries; ++i) {
    const Json timing = findings.entry(i);
    if (timing.at("work") == first_work) {
      bars.name(plain_text(timing.at("backend")) + " × " + plain_text(timing.at("threads")));
    }
    bars.value(timing.at("work"), number(timing, "rounds_per_second"));
  }
  return bars.titled("Speed", "Each backend on the same work.");
}

}  // namespace

Json plots_of(const Findings& findings) {
  Json plots = Json::array();
  if (findings.entries == 0) return plots;
  const std::string command = findings.command();
  const Json first = findings.entry(0);
  if (first.contains("by_count")) add_count_plots(plots, first);
  if (first.contains("histogram")) plots.push_back(scores_plot(first));
  if (command == "sweep") add_sweep_plots(plots, findings);
  if (command == "session") plots.push_back(running_plot(findings, "game", "score"));
  if (command == "replay") plots.push_back(running_plot(findings, "round", "net"));
  if (command == "solve") add_solver_plots(plots, first);
  if (command == "indices") plots.push_back(indices_plot(findings));
  if (command == "bench") plots.push_back(speeds_plot(findings));
  return plots;
}

}  // namespace pitboss
