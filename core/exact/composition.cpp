#include "core/exact/composition.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/input_error.hpp"

namespace pitboss {
namespace {

// Cards with more pips than this finish any round: every hand may take a ten on 20, and the dealer
// still draws on 16.
constexpr int most_pips_in_unfinished_round(int hands) { return hands * 30 + 16; }
static_assert(!dealer_draws({.soft17 = Soft17::hit}, hard_total(17)));

}  // namespace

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

  int pips_left = 0;
  for (const Card card : kCards) pips_left += count(card) * pips(card);
  const int needed = most_pips_in_unfinished_round(max_hands_) + 1;
  if (pips_left < needed) {
    throw InputError(
        fmt::format("the shoe is too small to be sure of finishing a round: its {} cards add up to "
                    "{}, and these rules need {}; remove fewer cards",
                    size(), pips_left, needed));
  }
}

}  // namespace pitboss
