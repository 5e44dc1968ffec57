#include "tests/support/random_games.hpp"

namespace pitboss::test {

Rules RandomGames::hit_or_stand_rules() {
  Rules rules;
  rules.decks = between(kInfiniteDecks, kMaxDecks);
  rules.shuffle = up_to(Shuffle::every_round);
  rules.penetration = {between(1, 20), 20};
  rules.upcard = Upcard::shown;
  rules.soft17 = up_to(Soft17::hit);
  rules.blackjack_pays = {between(1, 9), between(1, 6)};
  if (between(0, 3) == 0) rules.blackjack = Blackjack::any_21;
  if (between(0, 3) == 0) rules.both_bust = BothBust::push;
  return rules;
}

Rules RandomGames::casino_rules() {
  Rules rules = hit_or_stand_rules();
  rules.doubling = up_to(Doubling::ten_to_eleven);
  rules.max_hands = between(1, kMaxHands);
  rules.double_after_split = between(0, 1) == 1;
  rules.resplit_aces = between(0, 1) == 1;
  rules.hit_split_aces = between(0, 1) == 1;
  rules.surrender = up_to(Surrender::early);
  rules.hole_card = up_to(HoleCard::original_bets);
  return rules;
}

Thresholds RandomGames::thresholds(bool by_upcard) {
  if (!by_upcard) {
    const int hard = between(4, 21);
    return stand_on(hard, between(12, 21));
  }
  Thresholds thresholds;
  for (auto& total : thresholds.hard) total = between(4, 21);
  for (auto& total : thresholds.soft) total = between(12, 21);
  return thresholds;
}

Chart RandomGames::chart() {
  Chart chart;
  for (const Row row : kRows) {
    for (const Card upcard : kCards) {
      Code& code = chart.at(row, upcard);
      do {
        code = up_to(Code::surrender_or_split);
      } while (only_for_pairs(code) && !row.is_pair());
    }
  }
  return chart;
}

ForcedOpening RandomGames::opening() {
  const Card first = kCards[between(0, kRanks - 1)];
  const Card second = between(0, 3) == 0 ? first : kCards[between(0, kRanks - 1)];
  ForcedOpening opening = ForcedOpening::of(first, second, kCards[between(0, kRanks - 1)]);
  opening.gone[between(0, kRanks - 1)] += between(0, 1);
  return opening;
}

Counter RandomGames::counter(int decks) {
  Counter counter;
  CountingSystem& system = counter.system;
  const int largest = between(0, 4) == 0 ? kHalves * kMaxTag : between(1, 4);
  const bool balanced = between(0, 2) > 0;
  do {
    for (auto& tag : system.tags) tag = static_cast<std::int8_t>(between(-largest, largest));
  } while (system.balanced() != balanced);
  system.rounding = up_to(Rounding::round);
  system.decks_left = up_to(DecksLeft::whole);
  if (!balanced && between(0, 1) == 1)
    system.start = between(0, 3) > 0 ? between(-30, 30) : between(-kMaxStart, kMaxStart);
  for (auto& units : counter.bets) units = static_cast<std::int16_t>(between(0, 12));
  if (between(0, 5) == 0) counter.bets.fill(kMaxUnits);

  counter.indices = indices({system, decks});
  return counter;
}

Indices RandomGames::indices(const CountLevels& levels) {
  Indices indices;
  const auto count = [&] {
    return levels.count_at(between(0, 3) == 0 ? between(1, 63) : between(28, 36));
  };
  const int density = between(0, 4);
  if (density > 0) indices.insurance = Index::from(count());
  for (const Row row : kRows) {
    for (const Card upcard : kCards) {
      for (const Action decision : kDecisions) {
        if (between(1, 20) > density * density || (decision == Action::split && !row.is_pair()))
          continue;
        indices.at(row, upcard, decision) =
            between(0, 1) == 1 ? Index::from(count()) : Index::below(count());
      }
    }
  }
  return indices;
}

}  // namespace pitboss::test
