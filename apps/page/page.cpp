#include "apps/page/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <map>
#include <string_view>
#include <utility>

#include "apps/output/json.hpp"
#include "apps/output/numbers.hpp"
#include "apps/output/words.hpp"
#include "apps/page/markup.hpp"
#include "apps/page/plots.hpp"
#include "apps/page/recipe.hpp"

namespace pitboss {
namespace {

// What fills each {{place}} of page.html.
using Parts = std::map<std::string, std::string, std::less<>>;

Parts embedded_files() {
  return {
#include "page_files.inc"
  };
}

// The few figures that a reader wants first.
std::string tiles(const Json& entry) {
  const auto money = [](double amount) {
    return dollars(amount, decimals_for(std::abs(amount) / 10));
  };
  const auto ev = [](double share) { return signed_percent(share, 3); };
  const auto chance = [](double share) { return percent(share, 1); };
  std::string html;
  int count = 0;
  const auto add = [&](const char* field, const char* label, const auto& text) {
    constexpr int kMostTiles = 4;
    if (!entry.contains(field) || !std::isfinite(number(entry, field)) || ++count > kMostTiles)
      return;
    html += fmt::format("<div><dt>{}</dt><dd>{}</dd></div>", label, text(number(entry, field)));
  };
  add("win_per_100", "Win per 100 rounds", money);
  if (entry.contains("di")) add("score", "SCORE", [](double score) { return fixed(score, 2); });
  add("average_bet", "Average bet", [](double units) { return fixed(units, 2) + " units"; });
  add("risk_of_ruin", "Risk of ruin", chance);
  add("mean", "Mean of a session", money);
  add("variance", "SD of a session", [&](double variance) { return money(std::sqrt(variance)); });
  add("p_ahead", "Sessions ahead", chance);
  add("ev_per_round", "EV of a round", ev);
  add("optimal_ev", "EV of the best play", ev);
  add("chart_ev", "EV of the best chart", ev);
  add("strategy_ev", "EV of your strategy", ev);
  return html;
}

// Sorts a document's blocks into the parts of the page.
class Layout {
 public:
  explicit Layout(Parts& parts) : parts_(parts), blocks_(parts["blocks"]) {}

  bool has_chart() const { return solver_.has_value(); }

  void operator()(const Document::Verbatim& /*lines*/) {}
  void operator()(const Document::Paragraph& paragraph) {
    const bool opening = blocks_.empty() && !parts_.contains("headline");
    if (has_room())
      parts_[opening ? "setting" : "blocks"] += "<p>" + escaped(paragraph.text) + "</p>\n";
  }
  void operator()(const Document::Answer& answer) {
    if (parts_.emplace("headline", escaped(answer.headline)).second) {
      parts_["more"] = escaped(answer.more);
    } else {
      (*this)(Document::Paragraph{answer.headline + " " + answer.more});
    }
  }
  void operator()(const Document::Rows& rows) {
    if (has_room()) blocks_ += markup(rows);
  }
  void operator()(const Document::Grid& grid) {
    if (!has_room()) return;
    if (!solver_ || grid.rules != rules_) solver_.emplace(rules_ = grid.rules);
    blocks_ += markup(grid, solver_->best_chart().chart);
  }

 private:
  bool has_room() {
    constexpr std::size_t kMostBytes = 2'500'000;
    if (blocks_.size() > kMostBytes && !std::exchange(full_, true)) {
      blocks_ += "<p>The rest would make the page too large; pitboss report prints it all.</p>\n";
    }
    return !full_;
  }

  Parts& parts_;
  std::string& blocks_;
  bool full_ = false;
  Rules rules_;
  std::optional<Solver> solver_;
};

// After a table for each game or set of rules comes one that sums them up. In a terminal the end is
// what stays in sight, but on a page it is the top.
const Document::Block* summary_of(const Findings& findings, const Document& document) {
  if (!findings.fields.contains("tables") && !findings.option("trace")) return nullptr;
  const Document::Block* last = nullptr;
  for (const Document::Block& block : document.blocks()) {
    if (std::holds_alternative<Document::Rows>(block)) last = &block;
  }
  return last;
}

void add_document(Parts& parts, const Findings& findings, const Document& document) {
  Layout layout(parts);
  const Document::Block* summary = summary_of(findings, document);
  if (summary != nullptr) parts["summary"] = markup(std::get<Document::Rows>(*summary));
  for (const Document::Block& block : document.blocks()) {
    if (&block != summary) std::visit(layout, block);
  }
  if (findings.entries == 0) return;
  const Json first = findings.entry(0);
  if (first.contains("table")) return;
  if (!first.contains("actions")) parts["tiles"] = tiles(first);
  // A sentence says all there is to thresholds, but not where they part from basic strategy.
  if (!layout.has_chart() && first.contains("strategy") && first.at("strategy").contains("hard")) {
    layout(Document::Grid{findings.entries > 1 ? "The best strategy" : "The strategy",
                          findings.config.experiment.rules,
                          chart_of(strategy_in(first)),
                          {}});
  }
}

void add_recipe(Parts& parts, const Findings& findings) {
  std::string& line = parts["command-line"];
  for (const std::string& part : command_to_reproduce(findings)) {
    line += fmt::format("{}<span>{}</span>", line.empty() ? "" : " ", escaped(part));
  }
  for (const std::string& section : config_sections(findings)) {
    parts["config"] += "<pre>" + escaped(section) + "</pre>";
  }
  parts["provenance"] = escaped(fmt::format(
      "Made by pitboss {} with seed {}. {}{}", plain_text(findings.fields.at("version")),
      findings.config.experiment.seed,
      findings.effort.rounds > findings.entries ? describe(findings.effort) : "",
      findings.fields.contains("options") ? ""
                                          : "That version did not save a command's own options, "
                                            "such as --hand: add any that you gave."));
}

}  // namespace

void write_page(std::ostream& out, const Findings& findings, const Document& document) {
  Parts parts = embedded_files();
  parts["command"] = findings.command();
  if (findings.effort.partial) {
    parts["warning"] = "<p class=\"warning\">This run was cut short, so its result is partial.</p>";
  }
  add_document(parts, findings, document);
  add_recipe(parts, findings);
  // No text in the data can then end its <script>.
  parts["plots"] = boost::replace_all_copy(dump(plots_of(findings)), "<", "\\u003c");

  std::string_view rest = parts.at("page.html");
  for (std::size_t open = 0; (open = rest.find("{{")) != std::string_view::npos;) {
    const std::size_t close = rest.find("}}", open);
    out << rest.substr(0, open) << parts[std::string(rest.substr(open + 2, close - open - 2))];
    rest.remove_prefix(close + 2);
  }
  out << rest;
}

}  // namespace pitboss
