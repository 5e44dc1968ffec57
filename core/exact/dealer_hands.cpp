#include "core/exact/dealer_hands.hpp"

#include <algorithm>

namespace pitboss::exact {
namespace {

constexpr int kNoPart = -1;
// Cutting hands here gives about as many low parts as high ones.
constexpr int kMostPipsOfLowCard = 3;

int ending_of(const Rules& rules, const Hand& dealer) {
  if (is_natural(rules, dealer)) return kNaturalEnding;
  return dealer.total.value - kEndings.front().total.value;
}

}  // namespace

DealerHands::DealerHands(const Rules& rules, std::span<const Card> upcards) : parts_(1) {
  const std::vector<CardSet>& sets = card_sets();
  std::vector<int> part_of_set(sets.size(), kNoPart);
  part_of_set[kNoCards] = 0;

  std::vector<double> orders(sets.size());
  for (const Card upcard : upcards) {
    const SetId id = sets[kNoCards].with[column(upcard)];
    orders[id] = 1;
    add_term(kBustEnding, sets[id], 1, part_of_set);
  }
  for (std::size_t id = 0; id < sets.size(); ++id) {
    if (orders[id] == 0) continue;
    if (!dealer_draws(rules, sets[id].total)) {
      add_term(ending_of(rules, sets[id].hand()), sets[id], orders[id], part_of_set);
      continue;
    }
    for (const SetId grown : sets[id].with) {
      if (grown != kBust) orders[grown] += orders[id];
    }
  }
}

void DealerHands::add_term(int ending, const CardSet& set, double orders,
                           std::vector<int>& part_of_set) {
  const std::vector<CardSet>& sets = card_sets();
  SetId low = kNoCards;
  SetId high = kNoCards;
  for (int rank = 0; rank < kRanks; ++rank) {
    SetId& half = pips(kCards[rank]) <= kMostPipsOfLowCard ? low : high;
    for (int copy = 0; copy < set.counts[rank]; ++copy) half = sets[half].with[rank];
    most_copies_[rank] = std::max<int>(most_copies_[rank], set.counts[rank]);
  }
  lengths_ = std::max(lengths_, set.cards + 1);
  terms_[ending].push_back({.orders = orders,
                            .low_part = static_cast<std::uint16_t>(part(low, part_of_set)),
                            .high_part = static_cast<std::uint16_t>(part(high, part_of_set)),
                            .cards = set.cards,
                            .counts = set.counts});
}

int DealerHands::part(SetId id, std::vector<int>& part_of_set) {
  if (part_of_set[id] == kNoPart) {
    const CardSet& set = card_sets()[id];
    const int rank = column(set.last);
    const int smaller = part(set.without_last, part_of_set);
    part_of_set[id] = static_cast<int>(parts_.size());
    parts_.push_back({static_cast<std::uint16_t>(smaller), static_cast<std::uint8_t>(rank),
                      static_cast<std::uint8_t>(set.counts[rank] - 1)});
  }
  return part_of_set[id];
}

void DealerHands::fill(Factors& factors, const DealOdds& odds, std::span<const SetId> batch) const {
  const int focus = column(odds.focus());
  const int step = odds.shoe().taken_by_a_draw();
  std::array<Lanes, kRanks> left{};
  Lanes own_ways{};
  for (int lane = 0; lane < std::ssize(batch); ++lane) {
    const CardSet& hand = card_sets()[batch[lane]];
    own_ways[lane] = odds.other_ranks_factor(hand);
    for (int rank = 0; rank < kRanks; ++rank) {
      left[rank][lane] = odds.shoe().count(kCards[rank]) - hand.counts[rank] * step;
    }
    for (int copies = 0; copies <= most_copies_[focus]; ++copies) {
      for (int cards = copies; cards < lengths_; ++cards) {
        factors.joint[copies * lengths_ + cards][lane] =
            own_ways[lane] * odds.joint_factor(hand.counts[focus] + copies, hand.cards + cards);
      }
    }
  }

  // The joint factor has counted the focus rank already.
  left[focus].fill(1);
  std::array<double, kRanks> taken{};
  taken.fill(step);
  taken[focus] = 0;

  factors.parts.front().fill(1);
  for (std::size_t index = 1; index < parts_.size(); ++index) {
    const auto [without_last, rank, earlier_copies] = parts_[index];
    const double gone = earlier_copies * taken[rank];
    Lanes ways = factors.parts[without_last];
    for (int lane = 0; lane < kLanes; ++lane) ways[lane] *= left[rank][lane] - gone;
    factors.parts[index] = ways;
  }
}

DealerHands::Lanes DealerHands::sum(const std::vector<Term>& terms, const Factors& factors,
                                    int focus) const {
  Lanes total{};
  for (const Term& term : terms) {
    const Lanes& low = factors.parts[term.low_part];
    const Lanes& high = factors.parts[term.high_part];
    const Lanes& joint = factors.joint[term.counts[focus] * lengths_ + term.cards];
    for (int lane = 0; lane < kLanes; ++lane) {
      total[lane] += (term.orders * joint[lane]) * (low[lane] * high[lane]);
    }
  }
  return total;
}

std::vector<EndingChances> DealerHands::chances(const DealOdds& odds,
                                                std::span<const SetId> hands) const {
  const int focus = column(odds.focus());
  Factors factors{.parts = std::vector<Lanes>(parts_.size()),
                  .joint = std::vector<Lanes>((most_copies_[focus] + 1) * lengths_)};
  std::vector<EndingChances> result(hands.size());
  for (std::size_t first = 0; first < hands.size(); first += kLanes) {
    const auto batch = hands.subspan(first, std::min<std::size_t>(kLanes, hands.size() - first));
    fill(factors, odds, batch);
    for (std::size_t ending = 0; ending < kEndings.size(); ++ending) {
      const Lanes total = sum(terms_[ending], factors, focus);
      for (std::size_t lane = 0; lane < batch.size(); ++lane) {
        result[first + lane][ending] = total[lane];
      }
    }
  }
  for (EndingChances& chance : result) {
    for (int ending = 0; ending < kBustEnding; ++ending) chance[kBustEnding] -= chance[ending];
  }
  return result;
}

}  // namespace pitboss::exact
