#include "core/exact/dealer_odds.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace pitboss::exact {
namespace {

// More than the dealer can draw.
constexpr int kEnoughCards = 17;

// All that the dealer's further play depends on.
std::uint64_t state_of(const Hand& dealer) {
  return (dealer.total.value * 2 + (dealer.total.soft ? 1 : 0)) * 3 +
         std::min<int>(dealer.cards, 2);
}

}  // namespace

CardsKey key_of(const CardCounts& first, const CardCounts& second, std::uint64_t rest) {
  CardsKey key{0, 0, 0, rest};
  const std::array both = {first, second};
  std::memcpy(key.data(), both.data(), sizeof both);
  return key;
}

DealerOdds::DealerOdds(const Rules& rules, std::optional<Card> upcard)
    : rules_(rules), start_(upcard ? hand_of(*upcard) : Hand()), chances_(card_sets().size()) {}

const EndingChances& DealerOdds::endings(const UnseenCards& unseen) {
  const CardsKey key =
      key_of(unseen.here(), unseen.next(), std::min(unseen.drawable(), kEnoughCards));
  const auto [known, is_new] = known_.try_emplace(key);
  if (is_new) known->second = play(unseen);
  return known->second;
}

double DealerOdds::natural(const UnseenCards& unseen) const {
  if (!rules_.has_naturals()) return 0;
  const auto in_order = [&](Card first, Card second) {
    if (start_.cards == 1 && start_.first != first) return 0.0;
    std::array shoes = {unseen.here(), unseen.next()};
    int from_here = unseen.face_down_here() + unseen.drawable();
    double chance = 1;
    const std::array cards = {first, second};
    for (const Card card : std::span(cards).subspan(start_.cards)) {
      CardCounts& shoe = shoes[from_here-- > 0 ? 0 : 1];
      if (shoe[column(card)] == 0) return 0.0;
      chance *= static_cast<double>(shoe[column(card)]) / UnseenCards::size(shoe);
      shoe[column(card)] -= unseen.taken_by_a_draw();
    }
    return chance;
  };
  return in_order(Card::ace, Card::ten) + in_order(Card::ten, Card::ace);
}

// Goes through the sets of drawn cards from the smallest, so each has its whole chance in its turn.
EndingChances DealerOdds::draw(const Hand& start, const CardCounts& shoe, int taken, int most_cards,
                               Unfinished& unfinished) {
  const CardSet* sets = card_sets().data();
  const int size = UnseenCards::size(shoe);
  EndingChances endings{};
  std::vector<std::pair<SetId, Hand>> queue = {{kNoCards, start}};
  chances_[kNoCards] = 1;
  for (std::size_t turn = 0; turn < queue.size(); ++turn) {
    const auto [id, hand] = queue[turn];
    const CardSet& drawn = sets[id];
    const double chance = std::exchange(chances_[id], 0);
    if (drawn.cards == most_cards) {
      unfinished.emplace_back(hand, chance);
      continue;
    }
    const double of_one_card = chance / (size - drawn.cards * taken);
    for (int rank = 0; rank < kRanks; ++rank) {
      const int left = shoe[rank] - drawn.counts[rank] * taken;
      if (left == 0) continue;
      const Hand grown{.total = hand.total.plus(kCards[rank]),
                       .cards = static_cast<std::uint8_t>(hand.cards + 1)};
      if (!dealer_draws(rules_, grown.total)) {
        endings[ending_of(rules_, grown)] += of_one_card * left;
        continue;
      }
      if (chances_[drawn.with[rank]] == 0) queue.emplace_back(drawn.with[rank], grown);
      chances_[drawn.with[rank]] += of_one_card * left;
    }
  }
  return endings;
}

EndingChances DealerOdds::play(const UnseenCards& unseen) {
  const int taken = unseen.taken_by_a_draw();
  Unfinished unfinished;
  EndingChances endings =
      draw(start_, unseen.here(), taken, unseen.face_down_here() + unseen.drawable(), unfinished);
  for (const auto& [hand, chance] : unfinished) {
    const auto [rest, is_new] =
        from_next_shoe_.try_emplace(key_of({}, unseen.next(), state_of(hand)));
    Unfinished none;
    if (is_new) rest->second = draw(hand, unseen.next(), taken, kEnoughCards, none);
    for (std::size_t i = 0; i < endings.size(); ++i) endings[i] += chance * rest->second[i];
  }
  return endings;
}

}  // namespace pitboss::exact
