#include "apps/commands/commands.hpp"

#include <algorithm>

#include "apps/report/tell.hpp"

namespace pitboss {

// clang-format off
const std::vector<Command>& commands() {
  static const std::vector<Command> all = {
    {"sweep", "ranks many strategies on the same shoes",
     {"pitboss sweep textbook --html report.html",
      "pitboss sweep textbook --search.objective p-ahead --csv ranking.csv",
      "pitboss sweep casino --strategy.chart 'basic|mine.csv'",
      "pitboss sweep textbook --rules.decks '1|2|6|8'",
      "pitboss sweep race",
      "pitboss sweep evolve-chart --chart-out evolved.csv"},
     {{"top", "N", "rows to show, or all; JSON and CSV always hold all [15]", false},
      {"chart-out", "FILE", "write the winner as a chart", false}},
     sweep, tell_sweep, Operand::config, Length::long_run},
    {"simulate", "measures one strategy",
     {"pitboss simulate textbook --strategy.hard 17 --strategy.soft 17",
      "pitboss simulate casino --rules.decks 8"},
     {{"chart-out", "FILE", "write the strategy as a chart", false}},
     simulate, tell_simulate, Operand::config, Length::long_run},
    {"session", "plays one session, and shows each game's result",
     {"pitboss session textbook", "pitboss session textbook --number 2 --trace"},
     {{"number", "K", "play the K-th session of simulate [1]"},
      {"trace", "", "show every card"}},
     session, tell_session},
    {"replay", "plays the cards that you give",
     {"pitboss replay casino --cards 'A 7 K 4'",
      "pitboss replay casino --cards '4 5 4 T 7 6 5 4 2' --actions PDD"},
     {{"cards", "CARDS", "whole rounds, in dealing order"},
      {"actions", "LETTERS", "one for each decision, in place of the strategy: H hit, S stand, "
                             "D double, P split, R surrender, and I where insurance is taken"}},
     replay, tell_replay},
    {"solve", "works out exact values and the best chart",
     {"pitboss solve casino --chart-out basic.csv",
      "pitboss solve casino --hand '10 6' --upcard 10"},
     {{"hand", "CARDS", "value each action of this hand"},
      {"upcard", "CARD", "the dealer's upcard, with --hand"},
      {"remove", "CARDS", "take these cards out of the shoe first"},
      {"margins", "", "show how close each decision of the chart is"},
      {"effects", "", "show the effect of removing one card of each rank"},
      {"dealer", "", "show how the dealer's hand ends, for each upcard"},
      {"chart-out", "FILE", "write the best chart", false}},
     solve, tell_solve},
    {"indices", "finds the counts at which plays change",
     {"pitboss indices hi-lo --indices-out indices.csv",
      "pitboss indices hi-lo --count.system zen --top all"},
     {{"top", "N", "rows to show, or all; files always hold all [15]", false},
      {"indices-out", "FILE", "write them for count.indices to read", false}},
     indices, tell_indices, Operand::config, Length::long_run},
    {"ramp", "finds the best bets from a saved counting run",
     {"pitboss ramp hi-lo.json --spread 12 --bankroll 20000"},
     {{"spread", "N", "the largest bet, in smallest bets [the run's count.spread]"},
      {"bankroll", "MONEY", "size the bets for this bankroll [the run's count.bankroll]"},
      {"kelly", "SHARE", "bet this share of the Kelly bet [1]"},
      {"chip", "MONEY", "round bets to this chip [a common chip that suits them]"}},
     ramp, tell_ramp, Operand::result},
    {"report", "shows a saved result again, or turns it into a page or a table",
     {"pitboss report sweep.json --html sweep.html",
      "pitboss report sweep.json --top all --csv ranking.csv"},
     {{"top", "N", "rows to show, or all; JSON and CSV always hold all [15]", false}},
     report, nullptr, Operand::result},
    {"play", "deals you in, with hints",
     {"pitboss play casino", "pitboss play hi-lo --hints mistakes --bankroll 500"},
     {{"bankroll", "MONEY", "what you sit down with [1000]"},
      {"hints", "WHEN", "on, mistakes, or off; mistakes shows a hint only after a wrong choice [on]"}},
     play},
    {"bench", "times this machine on fixed work",
     {"pitboss bench", "pitboss bench --run.backend avx2"},
     {},
     bench, tell_bench},
    {"manual", "prints the manual page",
     {"pitboss manual | man -l -"},
     {},
     manual, nullptr, Operand::none},
    {"completion", "prints the script that completes commands in bash",
     {"source <(pitboss completion)"},
     {},
     completion, nullptr, Operand::none},
  };
  return all;
}

const std::vector<Flag>& common_flags() {
  static const std::vector<Flag> all = {
    {"json", "FILE", "write the result as JSON; - is standard output"},
    {"csv", "FILE", "write the result as CSV; - is standard output"},
    {"html", "FILE", "write the result as a web page with plots; - is standard output"},
    {"dry-run", "", "check everything, and say how long it would take"},
    {"quiet", "", "no progress or notes on standard error"},
    {"help", "", "show this"},
    {"version", "", "show the version and the backends"},
  };
  return all;
}
// clang-format on

std::vector<Flag> flags_of(const Command& command) {
  std::vector<Flag> flags = command.flags;
  for (const Flag& flag : common_flags()) {
    if (command.writes_results() || !flag.writes_file()) flags.push_back(flag);
  }
  return flags;
}

const Command* find_command(std::string_view name) {
  const auto found = std::ranges::find(commands(), name, &Command::name);
  return found == commands().end() ? nullptr : &*found;
}

Document tell(const Findings& findings, std::size_t rows) {
  Document document(rows);
  find_command(findings.command())->tell(document, findings);
  return document;
}

}  // namespace pitboss
