#include "core/exact/card_set.hpp"

namespace pitboss::exact {
namespace {

// Each set is made once, by adding its cards in the order of kCards.
void add_larger_sets(std::vector<CardSet>& sets, SetId id) {
  for (int rank = column(sets[id].last); rank < kRanks; ++rank) {
    CardSet grown = sets[id];
    grown.total = grown.total.plus(kCards[rank]);
    sets[id].with[rank] = grown.total.bust() ? kBust : static_cast<SetId>(sets.size());
    if (grown.total.bust()) continue;
    ++grown.counts[rank];
    ++grown.cards;
    grown.last = kCards[rank];
    grown.without_last = id;
    sets.push_back(grown);
  }
}

std::vector<CardSet> make_card_sets() {
  std::vector<CardSet> sets(1);
  for (std::size_t id = 0; id < sets.size(); ++id) add_larger_sets(sets, static_cast<SetId>(id));

  // A card out of order leads where it would have, had it come before the last one.
  for (CardSet& set : sets) {
    for (int rank = 0; rank < column(set.last); ++rank) {
      const SetId swapped = sets[set.without_last].with[rank];
      set.with[rank] = swapped == kBust ? kBust : sets[swapped].with[column(set.last)];
    }
  }
  return sets;
}

}  // namespace

const std::vector<CardSet>& card_sets() {
  static const std::vector<CardSet> sets = make_card_sets();
  return sets;
}

SetId set_of(std::span<const Card> cards) {
  SetId id = kNoCards;
  for (const Card card : cards) {
    id = card_sets()[id].with[column(card)];
    if (id == kBust) break;
  }
  return id;
}

}  // namespace pitboss::exact
