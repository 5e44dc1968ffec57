#include "core/exact/dealer_hands.hpp"

#include <algorithm>

namespace pitboss::exact {
namespace {

constexpr int kNoPart = -1;
// Cutting hands here gives about as many low parts as high ones.
constexpr int kMostPipsOfLowCard = 3;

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
    std::vector<int>& places = joint_places_[rank];
    const int place = DealOdds::place(set.counts[rank], set.cards);
    const auto at = std::ranges::lower_bound(places, place);
    if (at == places.end() || *at != place) places.insert(at, place);
  }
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
  std::array<const double*, kLanes> corner{};
  corner.fill(odds.joint_factors_from(0, 0));
  for (int lane = 0; lane < std::ssize(batch); ++lane) {
    const CardSet& hand = card_sets()[batch[lane]];
    for (int rank = 0; rank < kRanks; ++rank) {
      left[rank][lane] = odds.shoe().count(kCards[rank]) - hand.counts[rank] * step;
    }
    corner[lane] = odds.joint_factors_from(hand.counts[focus], hand.cards);
  }
  for (const int place : joint_places_[focus]) {
    for (int lane = 0; lane < kLanes; ++lane) factors.joint[place][lane] = corner[lane][place];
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
                                    int focus) {
  Lanes total{};
  for (const Term& term : terms) {
    const Lanes& low = factors.parts[term.low_part];
    const Lanes& high = factors.parts[term.high_part];
    const Lanes& joint = factors.joint[DealOdds::place(term.counts[focus], term.cards)];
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
                  .joint = std::vector<Lanes>(joint_places_[focus].back() + 1)};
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
  for (std::size_t index = 0; index < hands.size(); ++index) {
    EndingChances& chance = result[index];
    for (int ending = 0; ending < kBustEnding; ++ending) chance[kBustEnding] -= chance[ending];
    const double own_ways = odds.other_ranks_factor(card_sets()[hands[index]]);
    for (double& of_ending : chance) of_ending *= own_ways;
  }
  return result;
}

}  // namespace pitboss::exact
