#include "apps/report/session.hpp"

#include <fmt/format.h>

#include <cmath>

#include "apps/output/numbers.hpp"
#include "apps/output/rounds.hpp"
#include "apps/output/words.hpp"
#include "apps/report/counting.hpp"
#include "apps/report/tell.hpp"

namespace pitboss {
namespace {

void add_trace(Document& document, const Experiment& experiment, const Json& game) {
  RoundsTable rounds(experiment);
  for (const Json& round : game.at("trace")) rounds.add(round);
  const std::string title = "Game " + plain_text(game.at("game"));
  document.in_terminal((game.at("game") == 1 ? "\n" : "") + title + "\n");
  document.table(title, rounds.table());
}

std::string long_run_text(const Estimate& long_run) {
  const double sd = std::sqrt(long_run.variance);
  return fmt::format(
      "Over {}, this strategy {}. Scores spread about that mean with an SD of {}, and {} of "
      "sessions end ahead.",
      counted(long_run.sessions, "session"), describe(long_run), dollars(sd, decimals_for(sd)),
      percent(long_run.p_ahead, 0));
}

}  // namespace

std::string session_plan(const Config& config, std::optional<std::uint64_t> number) {
  return fmt::format("{} of seed {}: {}.{}", number ? "Session " + grouped(*number) : "A session",
                     config.experiment.seed, describe_strategy(config),
                     config.count.counts() ? " " + describe_count(config) : "");
}

void tell_session(Document& document, const Findings& findings) {
  const Experiment& experiment = findings.config.experiment;
  const Json& fields = findings.fields;
  document.say(describe(experiment));
  document.say(session_plan(findings.config, fields.contains("number")
                                                 ? fields.at("number").get<std::uint64_t>()
                                                 : std::optional<std::uint64_t>()));
  Table scores("rrr");
  scores.add({"Game", "Rounds", "Score"});
  std::uint64_t rounds = 0;
  Purse total(experiment);
  for (std::size_t i = 0; i < findings.entries; ++i) {
    const Json game = findings.entry(i);
    if (game.contains("trace")) add_trace(document, experiment, game);
    rounds += game.at("rounds").get<std::uint64_t>();
    total.add(number(game, "score"));
    scores.add({std::to_string(i + 1), plain_text(game.at("rounds")),
                signed_dollars(number(game, "score"))});
  }
  const auto games = static_cast<double>(findings.entries);
  scores.add({"Total", std::to_string(rounds), signed_dollars(total.money())});
  scores.add({"Mean", fixed(static_cast<double>(rounds) / games, 1),
              dollars(total.money() / games, decimals_for(experiment.bet / 10))});
  document.table("The results", std::move(scores));
  document.answer(
      fmt::format("This session scored {} in {}.", signed_dollars(total.money()),
                  counted(findings.entries, "game")),
      "One session is mostly luck. " +
          (fields.contains("long_run") ? long_run_text(estimate_in(fields.at("long_run"))) : ""));
}

}  // namespace pitboss
