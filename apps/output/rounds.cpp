#include "apps/output/rounds.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>
#include <vector>

#include "apps/config/values.hpp"
#include "apps/output/numbers.hpp"
#include "apps/play/script.hpp"

namespace pitboss {
namespace {

// "10 2 hit 6 stand = 18".
std::string tell_hand(const Rules& rules, const Transcript& transcript, int number) {
  const Round& round = transcript.round;
  const Hand& hand = number == Event::kDealer ? round.dealer() : round.hand(number);
  std::vector<std::string_view> words;
  if (number > 0) words.push_back(name(hand.first));
  for (const Event& event : transcript.events) {
    if (event.hand != number) continue;
    const auto* card = std::get_if<Card>(&event.what);
    const auto* action = std::get_if<Action>(&event.what);
    if (card != nullptr) words.push_back(name(*card));
    if (action != nullptr) words.push_back(name(*action));
    if (card == nullptr && action == nullptr) words.emplace_back("insure");
  }
  return fmt::format("{} = {}", fmt::join(words, " "), total_text(rules, hand));
}

}  // namespace

std::string total_text(const Rules& rules, const Hand& hand) {
  if (is_natural(rules, hand)) return "blackjack";
  return fmt::format("{}{}{}", hand.total.soft ? "soft " : "", hand.total.value,
                     hand.total.bust() ? ", bust" : "");
}

void RoundsTable::add(const Json& round) {
  // The round may have run on into another shoe, and so hold more of a card than one does.
  Rules rules = experiment_.rules;
  rules.decks = kInfiniteDecks;
  const Transcript transcript =
      play_cards(rules, std::nullopt, parse_cards(round.at("cards"), "cards"),
                 round.at("actions").get<std::string>())
          .at(0);
  const bool counting = round.contains("count");
  if (rounds_ == 0) {
    table_.add(
        {"Round", counting ? "Count" : "", counting ? "Bet" : "", "You", "Dealer", "Result"});
  }
  table_.add({std::to_string(++rounds_), counting ? plain_text(round.at("count")) : "",
              counting ? dollars(round.at("bet")) : "", tell_hand(rules, transcript, 0),
              tell_hand(rules, transcript, Event::kDealer), signed_dollars(round.at("net"))});
  for (int hand = 1; hand <= transcript.round.current(); ++hand) {
    table_.add({"", "", "", tell_hand(rules, transcript, hand)});
  }
}

Json round_json(const Experiment& experiment, const Transcript& transcript) {
  std::vector<std::string_view> cards;
  std::string actions;
  for (const Event& event : transcript.events) {
    if (const auto* card = std::get_if<Card>(&event.what)) {
      cards.push_back(name(*card));
    } else if (const auto* action = std::get_if<Action>(&event.what)) {
      actions += kActionLetters[static_cast<int>(*action)];
    } else {
      actions += kInsuranceLetter;
    }
  }
  Json fields = {{"cards", fmt::format("{}", fmt::join(cards, " "))},
                 {"actions", actions},
                 {"net", experiment.stakes().money(transcript.winnings(experiment.rules))}};
  if (transcript.count) {
    fields["count"] = *transcript.count;
    fields["bet"] = transcript.units * experiment.bet;
  }
  return fields;
}

}  // namespace pitboss
