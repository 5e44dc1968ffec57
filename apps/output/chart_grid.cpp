#include "apps/output/chart_grid.hpp"

#include <fmt/color.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <functional>
#include <set>
#include <span>

#include "apps/output/numbers.hpp"
#include "apps/output/words.hpp"

namespace pitboss {
namespace {

bool wants_colour() {
  const char* refused = std::getenv("NO_COLOR");
  return ::isatty(STDOUT_FILENO) == 1 && (refused == nullptr || *refused == '\0');
}

Action first_choice(Code code) {
  return interpret({.doubling = Doubling::any, .double_after_split = true}, code,
                   {Action::hit, Action::double_down, Action::split, Action::surrender});
}

std::string painted(const std::string& cell, Code code) {
  using enum fmt::terminal_color;
  constexpr std::array<fmt::terminal_color, kActions.size()> kByAction = {yellow, white, cyan,
                                                                          green, magenta};
  if (!wants_colour()) return cell;
  return fmt::format(fmt::fg(black) | fmt::bg(kByAction[static_cast<int>(first_choice(code))]),
                     "{}", cell);
}

std::string legend(const std::set<Code>& codes) {
  std::string text;
  for (const Code code : codes) {
    const Action action = first_choice(code);
    text += fmt::format("{}{} {}", text.empty() ? "" : "; ", name(code), name(action));
    if (name(code).size() == 1) continue;
    Actions others = {Action::hit, Action::split};
    text += fmt::format(", else {}", name(interpret({}, code, others)));
  }
  return wrap(text + ".");
}

using Label = std::function<std::string(Row, Card)>;

std::string grid(const Rules& rules, const Chart& chart, int width, const Label& suffix) {
  const Chart played = as_played(rules, chart);
  const bool shown = rules.upcard == Upcard::shown;
  const std::span<const Card> upcards = std::span(kCards).first(shown ? kRanks : 1);
  std::string text = "    ";
  for (const Card upcard : upcards)
    text += fmt::format(" {:<{}}", shown ? name(upcard) : "any", width);
  text.erase(text.find_last_not_of(' ') + 1);
  text += '\n';

  std::set<Code> used;
  for (const Row row : kRows) {
    if (row.total().value == kTwentyOne || (row.is_pair() && rules.max_hands == 1)) continue;
    if (row.index() == Row::kFirstSoft || row.index() == Row::kFirstPair) text += '\n';
    text += fmt::format("{:<4}", name(row));
    for (const Card upcard : upcards) {
      const Code code = *used.insert(played.at(row, upcard)).first;
      const std::string cell = fmt::format("{:<2}{}", name(code), suffix(row, upcard));
      text += painted(fmt::format(" {:<{}}", cell, width), code);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text + '\n' + legend(used);
}

}  // namespace

std::string chart_grid(const Rules& rules, const Chart& chart) {
  return grid(rules, chart, 3, [](Row, Card) { return ""; });
}

std::string chart_grid(const Rules& rules, const Chart& chart, const Margins& margins) {
  const auto margin = [&](Row row, Card upcard) {
    const std::optional<double> lead = margins.at(row, upcard);
    return lead ? fmt::format("{:>6}", fixed(100 * *lead, *lead < 1 ? 2 : 1)) : "";
  };
  return grid(rules, chart, 8, margin) +
         "Beside each action: what it gains over the next best, in percent of a bet.\n";
}

}  // namespace pitboss
