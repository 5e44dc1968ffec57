#include "tests/exact/small_games.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <stdexcept>
#include <string_view>
#include <unordered_map>

#include "core/input_error.hpp"

namespace pitboss::test {
namespace {

using Counts = std::array<std::uint8_t, kRanks>;

struct Position {
  Round round;
  Counts left{};
  Counts held{};  // by the hand being played; zero unless the player looks at them
};

class Enumerator {
 public:
  Enumerator(const Rules& rules, const Player& player, bool player_sees_cards)
      : rules_(rules), player_(&player), player_sees_cards_(player_sees_cards) {}

  Enumerated run(const Composition& shoe, std::span<const Card> first_cards) {
    Position position;
    for (const Card card : kCards) position.left[column(card)] = shoe.count(card);
    for (const Card card : first_cards) position = after(position, card);
    return value(position);
  }

 private:
  Position after(Position position, Card card) const {
    Round& round = position.round;
    if (!rules_.infinite()) --position.left[column(card)];
    if (player_sees_cards_ && !round.dealers_card()) {
      const Hand& hand = round.hand(round.current());
      if (hand.from_split && hand.cards == 1) {
        position.held = {};
        position.held[column(hand.first)] = 1;
      }
      ++position.held[column(card)];
    }
    round.take(rules_, card);
    if (round.awaits() == Round::Awaits::insurance) round.insure(rules_, false);
    if (round.awaits() == Round::Awaits::decision) {
      std::vector<Card> held;
      for (const Card rank : kCards) held.insert(held.end(), position.held[column(rank)], rank);
      round.act(rules_, (*player_)(round, held));
    }
    return position;
  }

  Enumerated value(const Position& position) {
    if (position.round.over()) {
      const double won = PointScale(rules_).bets(position.round.winnings(rules_));
      const double natural = is_natural(rules_, position.round.dealer()) ? 1 : 0;
      return {won, natural, won * natural};
    }
    const auto key = std::bit_cast<Key>(position);
    if (const auto known = known_.find(key); known != known_.end()) return known->second;

    const double cards = std::accumulate(position.left.begin(), position.left.end(), 0);
    if (cards == 0) throw std::logic_error("the shoe ran out");
    Enumerated sum;
    for (const Card card : kCards) {
      const double chance = position.left[column(card)] / cards;
      if (chance == 0) continue;
      const Enumerated next = value(after(position, card));
      sum.ev += chance * next.ev;
      sum.natural += chance * next.natural;
      sum.ev_of_naturals += chance * next.ev_of_naturals;
    }
    return known_[key] = sum;
  }

  static_assert(std::has_unique_object_representations_v<Position>);
  using Key = std::array<char, sizeof(Position)>;
  struct Hash {
    std::size_t operator()(const Key& key) const {
      return std::hash<std::string_view>{}({key.data(), key.size()});
    }
  };

  Rules rules_;
  const Player* player_;
  bool player_sees_cards_;
  std::unordered_map<Key, Enumerated, Hash> known_;
};

}  // namespace

Rules SmallGames::rules() {
  return {.upcard = static_cast<Upcard>(below(2)),
          .soft17 = static_cast<Soft17>(below(2)),
          .blackjack_pays = {5 + below(6), 5},
          .blackjack = below(5) == 0 ? Blackjack::any_21 : Blackjack::two_cards,
          .both_bust = below(3) == 0 ? BothBust::push : BothBust::lose,
          .doubling = static_cast<Doubling>(below(2) == 0 ? 1 : below(4)),
          .max_hands = 1 + below(kMaxHands),
          .double_after_split = below(2) == 0,
          .resplit_aces = below(2) == 0,
          .hit_split_aces = below(2) == 0,
          .surrender = static_cast<Surrender>(below(3)),
          .hole_card = static_cast<HoleCard>(below(3))};
}

Composition SmallGames::small_shoe(const Rules& rules) {
  const Composition full(rules);
  // More hands need fewer ranks, for the ways to play a round to stay few.
  constexpr std::array<int, kMaxHands> kOtherRanks = {6, 3, 2, 2};
  const int other_ranks = kOtherRanks[rules.max_hands - 1];
  const int most_copies = rules.max_hands == kMaxHands ? 4 : 5;
  Counts kept{};
  kept[column(Card::ace)] = below(most_copies + 1);
  for (int rank = 0; rank < other_ranks; ++rank)
    kept[below(column(Card::ten))] = 1 + below(most_copies);

  for (kept[column(Card::ten)] = below(3);; ++kept[column(Card::ten)]) {
    std::vector<Card> removed;
    for (const Card card : kCards) {
      removed.insert(removed.end(), full.count(card) - kept[column(card)], card);
    }
    try {
      return full.without(removed);
    } catch (const InputError&) {
      continue;  // too small
    }
  }
}

Chart SmallGames::chart(const Rules& rules) {
  Chart chart;
  for (const Row row : kRows) {
    for (const Card upcard : kCards) {
      Code code = row.is_pair() && below(2) == 0 ? Code::split : static_cast<Code>(below(kCodes));
      if (!row.is_pair() && only_for_pairs(code)) code = below(3) == 0 ? Code::stand : Code::hit;
      const bool copied = rules.upcard == Upcard::hidden && upcard != kCards.front();
      chart.at(row, upcard) = copied ? chart.at(row, kCards.front()) : code;
    }
  }
  return chart;
}

Card SmallGames::card(const Composition& shoe) {
  for (;;) {
    const Card drawn = kCards[below(kRanks)];
    if (shoe.count(drawn) > 0) return drawn;
  }
}

Enumerated enumerate(const Rules& rules, const Composition& shoe, const Player& player,
                     std::span<const Card> first_cards) {
  return Enumerator(rules, player, true).run(shoe, first_cards);
}

double enumerated_ev(const Rules& rules, const Composition& shoe, const Chart& chart) {
  const Player player = [&](const Round& round, std::span<const Card> /*held*/) {
    return decide(rules, chart, round);
  };
  return Enumerator(rules, player, false).run(shoe, {}).ev;
}

}  // namespace pitboss::test
