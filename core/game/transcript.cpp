#include "core/game/transcript.hpp"

namespace pitboss {

Transcript play_round(const Rules& rules, const Player& player, const NextCard& next_card) {
  Transcript transcript;
  Round& round = transcript.round;
  std::vector<Event>& events = transcript.events;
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

Watcher::Watcher(const Rules& rules, const std::optional<Counter>& counter)
    : rules_(rules), counter_(counter.value_or(Counter())) {
  if (counter) count_.emplace(counter->system, rules.decks);
}

void Watcher::shuffle() {
  if (count_) count_->shuffle();
}

Player Watcher::following(const Chart& chart) const {
  const auto now = [this] { return count_ ? count_->value() : 0; };
  return {
      .decide =
          [this, now, &chart](const Round& round) {
            return decide(rules_, chart, counter_.indices, round, now());
          },
      .insures = [this, now](const Round&) { return counter_.indices.insurance.holds_at(now()); }};
}

int Watcher::units() const {
  if (!count_) return 1;
  return counter_.bets[CountLevels(counter_.system, rules_.decks).level_of(count_->value())];
}

Transcript Watcher::play(const Player& player, const NextCard& next_card) {
  if (!count_) return play_round(rules_, player, next_card);
  const int bet = units();
  const int count = count_->value();
  Transcript transcript = play_round(rules_, player, [&](const Round& round) {
    const Card card = next_card(round);
    count_card(*count_, round, card);
    return card;
  });
  count_->end_round();
  transcript.units = bet;
  transcript.count = count;
  return transcript;
}

}  // namespace pitboss
