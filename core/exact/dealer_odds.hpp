// How the dealer's hand ends, from cards that may run on into the next shoe.
#pragma once

#include <boost/container_hash/hash.hpp>
#include <optional>
#include <unordered_map>
#include <vector>

#include "core/exact/dealer_hands.hpp"
#include "core/exact/unseen_cards.hpp"

namespace pitboss::exact {

// Remembers a value for each state of the cards, with a number for whatever else it depends on.
using CardsKey = std::array<std::uint64_t, 4>;
CardsKey key_of(const CardCounts& first, const CardCounts& second, std::uint64_t rest);
template <class Value>
using ByCards = std::unordered_map<CardsKey, Value, boost::hash<CardsKey>>;

// Any unseen card of a shoe is as likely as another to be the one face down. So the dealer may be
// thought to draw those too, first, from what the player has left of their shoe.
class DealerOdds {
 public:
  // No upcard if it is hidden.
  DealerOdds(const Rules& rules, std::optional<Card> upcard);

  const EndingChances& endings(const UnseenCards& unseen);
  // Much quicker.
  double natural(const UnseenCards& unseen) const;

 private:
  // Hands that must draw on.
  using Unfinished = std::vector<std::pair<Hand, double>>;

  EndingChances draw(const Hand& start, const CardCounts& shoe, int taken, int most_cards,
                     Unfinished& unfinished);
  EndingChances play(const UnseenCards& unseen);

  Rules rules_;
  Hand start_;
  ByCards<EndingChances> known_;
  ByCards<EndingChances> from_next_shoe_;
  std::vector<double> chances_;  // of each set of drawn cards; all zero between calls of draw()
};

}  // namespace pitboss::exact
