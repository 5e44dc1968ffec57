#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <nlohmann/json.hpp>

#include "apps/commands/context.hpp"
#include "apps/config/values.hpp"
#include "apps/output/numbers.hpp"
#include "apps/output/rounds.hpp"
#include "apps/output/words.hpp"
#include "core/input_error.hpp"
#include "core/text/lines.hpp"
#include "search/stopwatch.hpp"

namespace pitboss {
namespace {

// The letters of --actions, used up one decision at a time.
class Script {
 public:
  Script(const Rules& rules, const std::string& letters)
      : rules_(rules), letters_(boost::to_upper_copy(letters)) {
    std::erase_if(letters_, [](char letter) { return letter == ' ' || letter == ','; });
  }

  bool insures() {
    const bool taken = used_ < letters_.size() && letters_[used_] == kInsuranceLetter;
    if (taken) ++used_;
    return taken;
  }

  Action decide(const Round& round, std::size_t number) {
    const Actions allowed = round.allowed(rules_);
    std::vector<std::string> choices;
    for (const Action action : kActions) {
      const char letter = kActionLetters[static_cast<int>(action)];
      if (!allowed.has(action)) continue;
      choices.push_back(fmt::format("{} ({})", letter, name(action)));
      if (used_ == letters_.size() || letters_[used_] != letter) continue;
      ++used_;
      return action;
    }
    const Total total = round.hand(round.current()).total;
    throw InputError(fmt::format(
        "--actions: {} for {} {} in round {}; write one of {}",
        used_ == letters_.size()
            ? "no letter is left"
            : fmt::format("letter {}, '{}', is not allowed", used_ + 1, letters_[used_]),
        total.soft ? "soft" : "hard", total.value, number, fmt::join(choices, ", ")));
  }

  void require_used_up() const {
    if (used_ == letters_.size()) return;
    throw InputError(
        fmt::format("--actions: '{}' is left over when the cards end; remove it (a forced stand "
                    "takes no letter)",
                    excerpt(letters_.substr(used_))));
  }

 private:
  Rules rules_;
  std::string letters_;
  std::size_t used_ = 0;
};

// Appends whole rounds until the cards are used up.
void play_cards(const Rules& rules, const Player& player, const std::vector<Card>& cards,
                std::vector<Transcript>& rounds) {
  for (std::size_t dealt = 0; dealt < cards.size();) {
    const std::size_t first = dealt;
    rounds.push_back(play_round(rules, player, [&](const Round& round) {
      if (dealt < cards.size()) return cards[dealt++];
      throw InputError(fmt::format(
          "--cards: round {}, from card {}, needs another card for the {}; add it, or remove the "
          "{} left over",
          rounds.size() + 1, first + 1, round.dealers_card() ? "dealer" : "player",
          counted(dealt - first, "card")));
    }));
  }
}

}  // namespace

void replay(Context& context) {
  if (!context.has("cards")) throw InputError("replay needs cards, such as --cards \"A 7 K 4\"");
  const Stopwatch stopwatch;
  const Experiment& experiment = context.experiment();
  const Rules& rules = experiment.rules;
  const std::vector<Card> cards = parse_cards(context.text("cards"), "--cards");
  std::string heading = describe_round(rules);
  std::vector<Transcript> rounds;
  if (context.has("actions")) {
    Script script(rules, context.text("actions"));
    const Player player{
        .decide = [&](const Round& round) { return script.decide(round, rounds.size() + 1); },
        .insures = [&](const Round&) { return script.insures(); }};
    play_cards(rules, player, cards, rounds);
    script.require_used_up();
  } else {
    const Strategy strategy = context.strategy();
    const Chart chart = chart_of(strategy);
    play_cards(rules, chart_player(rules, chart), cards, rounds);
    heading += fmt::format(" The strategy: {}.", describe(strategy));
  }

  RoundsTable table(experiment);
  Winnings won;
  for (const Transcript& transcript : rounds) {
    table.add(transcript);
    won += transcript.round.winnings(rules);
  }
  context.publish(
      {.text = fmt::format("{}\n{}\nNet {} over {} at {} a round.\n", wrap(heading), table.text(),
                           signed_dollars(experiment.stakes().money(won)),
                           counted(rounds.size(), "round"), dollars(experiment.bet)),
       .entries = rounds.size(),
       .entry = [&](std::size_t round) { return round_json(experiment, rounds[round]); },
       .effort = {.resources = {}, .seconds = stopwatch.seconds(), .rounds = rounds.size()}});
}

}  // namespace pitboss
