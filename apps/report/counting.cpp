#include "apps/report/counting.hpp"

#include <fmt/format.h>

#include <cmath>
#include <functional>

#include "apps/output/numbers.hpp"
#include "core/game/count_systems.hpp"

namespace pitboss {
namespace {

using Format = std::function<std::string(double)>;

std::string interval(const Json& entry, const std::string& field, const Format& format) {
  const Json& ends = entry.at(field + "_interval");
  const double low = number(ends.at(0));
  const double high = number(ends.at(1));
  if (std::isnan(low) && std::isnan(high)) return "";
  if (std::isnan(high)) return format(low) + " or more";
  if (std::isnan(low)) return format(high) + " or less";
  return fmt::format("{} to {}", format(low), format(high));
}

std::string whole(double count) {
  return count < 1e15 ? grouped(std::llround(count)) : fmt::format("{:.3g}", count);
}
std::string whole_dollars(double money) {
  return money < 100 ? dollars(money, 2) : "$" + whole(money);
}
std::string chance(double share) { return percent(share, share < 0.001 ? 4 : 2); }
std::string score(double value) { return fixed(value, value < 1 ? 2 : 1); }

// Neighbouring counts, as one row.
struct Pool {
  int first = 0;
  int last = 0;
  double frequency = 0;
  double won = 0;
  double won_squared = 0;
  double error_squared = 0;
  double bet = 0;

  void add(const Json& row) {
    const double share = number(row, "frequency");
    const double ev = number(row, "ev");
    const double variance = number(row, "variance");
    // A count that came up in one batch alone has no error of its own, and next to no weight.
    const double error = number(row, "ev_se") * share;
    last = row.at("count");
    if (frequency == 0) first = last;
    frequency += share;
    won += share * ev;
    won_squared += share * (variance + ev * ev);
    if (!std::isnan(error)) error_squared += error * error;
    bet += share * number(row, "bet");
  }
};

std::vector<Pool> pools_of(const Json& rows) {
  constexpr double kRareShare = 0.003;
  std::vector<Pool> pools;
  double below = 0;
  for (const Json& row : rows) {
    if (pools.empty() || (below >= kRareShare && 1 - below >= kRareShare)) pools.emplace_back();
    pools.back().add(row);
    below += number(row, "frequency");
  }
  return pools;
}

}  // namespace

std::string signed_count(int count) { return count == 0 ? "0" : fmt::format("{:+}", count); }

std::string describe_system(const Config& config) {
  const CountingSystem system = config.count.system(config.count.systems.at(0));
  const std::string name = system_name(system.tags);
  const std::string tags = tags_text(system.tags);
  const std::string what =
      fmt::format("It counts {}{} for 2 to 10 and A", tags, name == tags ? "" : " (" + name + ")");
  if (!system.balanced()) {
    return fmt::format("{}, and goes by the running count, from {}.", what,
                       system.start_for(config.experiment.rules.decks));
  }
  constexpr std::array kRounded = {"floored", "truncated", "rounded"};
  constexpr std::array kJudged = {"the exact cards left", "the nearest half deck",
                                  "the nearest deck"};
  return fmt::format("{}, and goes by the true count, {}, from {}.", what,
                     kRounded.at(static_cast<int>(system.rounding)),
                     kJudged.at(static_cast<int>(system.decks_left)));
}

std::string describe_betting(const Config& config) {
  const CountConfig& count = config.count;
  const std::optional<Ramp>& ramp = count.ramps.at(0);
  std::string text = describe_system(config);
  text += ramp ? fmt::format(" Its ramp is {}", ramp_text(*ramp))
               : fmt::format(" Its ramp is the best from 1 to {} units", count.spread);
  if (count.sit_out_below) text += ", sitting out below " + signed_count(*count.sit_out_below);
  return text;
}

std::string describe_count(const Config& config) {
  const std::string& indices = config.count.indices.name;
  return fmt::format("{}, and {}.", describe_betting(config),
                     indices == "none" ? "it has no indices" : "its indices are " + indices);
}

std::string describe_yield(const Json& entry) {
  if (number(entry, "average_bet") == 0) return "never came to a count at which it bets";
  const double win = number(entry, "win_per_100");
  const int decimals = decimals_for(reach_of_field(entry, "win_per_100"));
  const std::string rate = fmt::format("{} {} ± {} in 100 rounds", win > 0 ? "wins" : "loses",
                                       dollars(std::abs(win), decimals),
                                       fixed(reach_of_field(entry, "win_per_100"), decimals));
  if (win <= 0) return rate + ", so it has no SCORE";
  const std::string range = interval(entry, "score", score);
  return fmt::format("{}, for a SCORE of {}{}", rate, score(number(entry, "score")),
                     range.empty() ? "" : " (" + range + ")");
}

std::string describe_risk(const Json& entry) {
  if (number(entry, "average_bet") == 0) return "Bet at lower counts, or play more sessions.";
  if (number(entry, "win_per_100") <= 0) return "No bankroll lasts in a losing game.";
  return fmt::format("A bankroll of {} has a {} risk of ruin, and a {:g}% risk needs {}.",
                     whole_dollars(number(entry, "bankroll")),
                     chance(number(entry, "risk_of_ruin")), 100 * number(entry, "risk"),
                     whole_dollars(number(entry, "bankroll_for_risk")));
}

Table yield_table(const Json& entry) {
  Table table("lrl");
  const auto add = [&](const std::string& label, const std::string& field,
                       std::string (*format)(double, int), const std::string& unit,
                       double scale = 1) {
    const int decimals = decimals_for(scale * reach_of_field(entry, field));
    table.add({label, format(number(entry, field), decimals),
               fmt::format("± {}{}", fixed(scale * reach_of_field(entry, field), decimals), unit)});
  };
  const auto add_curved = [&](const std::string& label, const std::string& field,
                              const Format& format) {
    const double value = number(entry, field);
    table.add({label, std::isnan(value) ? "none" : format(value),
               std::isnan(value) ? "" : interval(entry, field, format)});
  };
  add("Win in 100 rounds", "win_per_100", dollars, " (95%)");
  add("SD of 100 rounds", "sd_per_100", dollars, "");
  add("Average bet", "average_bet", fixed, " units");
  add("EV of money bet", "ev_per_money_bet", signed_percent, "%", 100);
  add("DI", "di", fixed, "");
  add_curved("SCORE", "score", score);
  add_curved("N0, in rounds", "n0", whole);
  add_curved("Risk of ruin with " + whole_dollars(number(entry, "bankroll")), "risk_of_ruin",
             chance);
  add_curved(fmt::format("Bankroll for a {:g}% risk", 100 * number(entry, "risk")),
             "bankroll_for_risk", whole_dollars);
  return table;
}

Table by_count_table(const Config& config, const Json& entry) {
  Table table("rrrrrr");
  table.add({imbalance(config.count.systems.at(0)) == 0 ? "True count" : "Running count",
             "Frequency", "EV", "±95%", "Variance", "Units"});
  for (const Pool& pool : pools_of(entry.at("by_count"))) {
    const double ev = pool.won / pool.frequency;
    const double error = std::sqrt(pool.error_squared) / pool.frequency;
    table.add({pool.first == pool.last
                   ? signed_count(pool.first)
                   : fmt::format("{} to {}", signed_count(pool.first), signed_count(pool.last)),
               percent(pool.frequency, 2), signed_percent(ev, 3),
               fixed(error > 0 ? 100 * reach_of(entry, error) : NAN, 3),
               fixed(pool.won_squared / pool.frequency - ev * ev, 3),
               fmt::format("{:.4g}", pool.bet / pool.frequency)});
  }
  return table;
}

}  // namespace pitboss
