#include "core/game/transcript.hpp"

namespace pitboss {

Player chart_player(const Rules& rules, const Chart& chart) {
  return {.decide = [&](const Round& round) { return decide(rules, chart, round); },
          .insures = [](const Round&) { return false; }};
}

Transcript play_round(const Rules& rules, const Player& player,
                      const std::function<Card(const Round&)>& next_card) {
  Transcript transcript;
  auto& [round, events] = transcript;
  while (!round.over()) {
    if (round.awaits() == Round::Awaits::insurance) {
      const bool taken = player.insures(round);
      if (taken) events.push_back({round.current(), Event::Insurance{}});
      round.insure(rules, taken);
    } else if (round.awaits() == Round::Awaits::decision) {
      const Action action = player.decide(round);
      events.push_back({round.current(), action});
      round.act(rules, action);
    } else {
      const Card card = next_card(round);
      events.push_back({round.dealers_card() ? Event::kDealer : round.current(), card});
      round.take(rules, card);
    }
  }
  return transcript;
}

}  // namespace pitboss
