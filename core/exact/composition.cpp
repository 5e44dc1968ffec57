#include "core/exact/composition.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/input_error.hpp"

namespace pitboss {

Composition::Composition(const Rules& rules, std::span<const Card> removed)
    : infinite_(rules.infinite()), max_hands_(rules.max_hands) {
  for (const Card card : kCards) {
    counts_[column(card)] = copies_per_deck(card) * (infinite_ ? 1 : rules.decks);
  }
  remove(removed);
}

int Composition::size() const { return std::accumulate(counts_.begin(), counts_.end(), 0); }

void Composition::require(std::span<const Card> cards) const {
  if (infinite_) return;
  for (const Card card : kCards) {
    const auto wanted = std::ranges::count(cards, card);
    if (wanted > count(card)) {
      throw InputError(fmt::format("too many cards of rank {}: {} given, but the shoe holds {}",
                                   name(card), wanted, count(card)));
    }
  }
}

Composition Composition::without(std::span<const Card> cards) const {
  Composition rest = *this;
  rest.remove(cards);
  return rest;
}

void Composition::remove(std::span<const Card> cards) {
  if (infinite_) return;
  require(cards);
  for (const Card card : cards) --counts_[column(card)];

  const int pips_left = pips(counts_);
  const int needed = most_pips_in_unfinished_round(max_hands_) + 1;
  if (pips_left < needed) {
    throw InputError(
        fmt::format("the shoe is too small to be sure of finishing a round: its {} cards add up to "
                    "{}, and these rules need {}; remove fewer cards",
                    size(), pips_left, needed));
  }
}

}  // namespace pitboss
