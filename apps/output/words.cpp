#include "apps/output/words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <sstream>

#include "apps/output/numbers.hpp"

namespace pitboss {
namespace {

std::string describe_options(const Rules& rules) {
  std::vector<std::string> options;
  const auto add = [&](bool allowed, const std::string& option) {
    if (allowed) options.push_back(option);
  };
  add(rules.doubling == Doubling::any, "double on any two cards");
  add(rules.doubling == Doubling::nine_to_eleven, "double on 9 to 11");
  add(rules.doubling == Doubling::ten_to_eleven, "double on 10 or 11");
  add(rules.max_hands > 1, fmt::format("split to {} hands", rules.max_hands));
  add(rules.double_after_split, "double after a split");
  add(rules.resplit_aces, "resplit aces");
  add(rules.hit_split_aces, "hit split aces");
  add(rules.surrender == Surrender::late, "surrender late");
  add(rules.surrender == Surrender::early, "surrender early");
  if (options.empty()) return "You may only hit or stand.";
  const std::string last = options.back();
  options.pop_back();
  return fmt::format("You may {}{}{}.", fmt::join(options, ", "), options.empty() ? "" : " and ",
                     last);
}

std::string describe_game(const Rules& rules) {
  if (rules.infinite()) return "one round";
  if (rules.shuffle == Shuffle::every_round) return "one round from a fresh shoe";
  if (rules.shuffle == Shuffle::exhausted) return "one pass through the whole shoe";
  return fmt::format("one shoe, cut after {} of its {} cards", rules.cut_card(),
                     rules.shoe_cards());
}

}  // namespace

std::string wrap(const std::string& paragraph, int indent) {
  constexpr std::size_t kWidth = 96;
  std::istringstream words(paragraph);
  std::string text;
  std::size_t line = 0;
  for (std::string word; words >> word; line += word.size()) {
    if (line > 0 && indent + line + 1 + word.size() > kWidth) {
      text.append("\n").append(indent, ' ');
      line = 0;
    }
    if (line > 0) word.insert(0, 1, ' ');
    text += word;
  }
  return text + '\n';
}

std::string describe_round(const Rules& rules) {
  std::string text =
      fmt::format("{}. The dealer's upcard is {}, and the dealer {} soft 17. {} pays {}:{}. ",
                  rules.infinite() ? "An infinite deck" : counted(rules.decks, "deck"),
                  rules.upcard == Upcard::shown ? "shown" : "hidden",
                  rules.soft17 == Soft17::hit ? "hits" : "stands on",
                  rules.has_naturals() ? "Blackjack" : "Any winning 21",
                  rules.blackjack_pays.numerator, rules.blackjack_pays.denominator);
  if (rules.both_bust == BothBust::push) text += "Two busts push. ";
  if (rules.hole_card == HoleCard::none) text += "There is no hole card. ";
  if (rules.hole_card == HoleCard::original_bets) {
    text += "There is no hole card, and the dealer's blackjack takes only the first bet. ";
  }
  return text + describe_options(rules);
}

std::string describe(const Experiment& experiment) {
  return wrap(fmt::format("{} A session is {} at {} a round, and a game is {}.",
                          describe_round(experiment.rules), counted(experiment.games, "game"),
                          dollars(experiment.bet), describe_game(experiment.rules)));
}

std::string describe(const TotalByUpcard& totals) {
  return is_uniform(totals) ? std::to_string(totals.front())
                            : fmt::format("{}", fmt::join(totals, ","));
}

std::string describe(const Strategy& strategy) {
  if (const auto* named = strategy.named_chart()) {
    return named->name == "basic" ? "basic strategy" : "the chart " + named->name;
  }
  const auto& [hard, soft] = *strategy.thresholds();
  return fmt::format("stand on hard {} and soft {}{}", describe(hard), describe(soft),
                     is_uniform(hard) && is_uniform(soft) ? "" : ", against upcards 2 to 10 and A");
}

std::string describe(const Estimate& estimate) {
  const int decimals = decimals_for(reach_of_mean(estimate));
  const int ev_decimals = decimals_for(100 * reach_of_ev(estimate));
  return fmt::format(
      "{} {} ± {} a session, and {} ± {} of a bet a round", estimate.mean > 0 ? "wins" : "loses",
      dollars(std::abs(estimate.mean), decimals), fixed(reach_of_mean(estimate), decimals),
      percent(std::abs(estimate.ev_per_round), ev_decimals),
      percent(reach_of_ev(estimate), ev_decimals));
}

std::string describe(const Objective& objective) {
  using enum Objective::Kind;
  switch (objective.kind) {
    case mean: return "mean score";
    case variance: return "low variance";
    case risk_adjusted: return fmt::format("mean score less {:g} SD", objective.risk_aversion);
    case p_ahead: return "chance of ending ahead";
    case di: return "DI";
  }
  return "";
}

std::string in_units(const Objective& objective, double amount, double uncertainty) {
  using enum Objective::Kind;
  if (objective.kind == p_ahead) return percent(amount, decimals_for(100 * uncertainty));
  const int decimals = decimals_for(uncertainty);
  return objective.kind == variance || objective.kind == di ? fixed(amount, decimals)
                                                            : dollars(amount, decimals);
}

std::string describe(const Resources& resources, int ranks) {
  std::string text(name(resources.backend));
  if (resources.backend != Backend::cuda) text += ", " + counted(resources.threads, "thread");
  return ranks > 1 ? fmt::format("{} on the first of {} ranks", text, ranks) : text;
}

std::string describe(const Effort& effort) {
  const char* caveat =
      "PARTIAL RESULT: the run was stopped, and these figures are of the sessions "
      "played until then.\n";
  return fmt::format("{}Played {} rounds in {}: {} a second ({}).\n", effort.partial ? caveat : "",
                     rough(static_cast<double>(effort.rounds)), duration(effort.seconds),
                     rough(effort.rounds_per_second()), describe(effort.resources, effort.ranks));
}

std::string describe(const Forecast& forecast) {
  if (forecast.seconds == 0) return "Nothing is left to play.\n";
  return fmt::format("That is about {} rounds, and would take about {} ({}).\n",
                     rough(forecast.rounds), duration(forecast.seconds),
                     describe(forecast.resources, forecast.ranks));
}

std::string names_of(const std::vector<Backend>& backends) {
  std::string names;
  for (const Backend backend : backends)
    names.append(names.empty() ? "" : " ").append(name(backend));
  return names;
}

}  // namespace pitboss
