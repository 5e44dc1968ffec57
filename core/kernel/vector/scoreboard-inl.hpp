// Adds up results: first in bytes, and before those can overflow in wider numbers.

#include <array>
#include <cstdint>

#include "core/stats/tally.hpp"

HWY_BEFORE_NAMESPACE();
namespace pitboss::HWY_NAMESPACE {

// Each lane's session so far.
struct alignas(kLanes) SessionScores {
  using Column = std::array<std::int32_t, kLanes>;
  Column half_bets;
  Column blackjacks;
  Column rounds;

  // Both empty `recent`.
  HWY_INLINE void begin_with(Scores& recent) { take<false>(recent); }
  HWY_INLINE void absorb(Scores& recent) { take<true>(recent); }

  HWY_INLINE void clear() {
    Scores none = {all(0), all(0), all(0)};
    begin_with(none);
  }

 private:
  template <bool kAdds>
  HWY_INLINE void take(Scores& recent) {
    widen<kAdds>(recent.half_bets, half_bets);
    widen<kAdds>(recent.blackjacks, blackjacks);
    widen<kAdds>(recent.rounds, rounds);
  }

  template <bool kAdds>
  static HWY_INLINE void widen(Lanes& bytes, Column& sums) {
    const TagOf<std::int32_t> wide_tag;
    const hn::Rebind<std::int8_t, decltype(wide_tag)> quarter;
    alignas(kLanes) Bytes<kLanes> lanes;
    hn::Store(bytes, ByteTag(), lanes.data());
    PITBOSS_UNROLL
    for (int at = 0; at < kLanes; at += kLanes / 4) {
      const auto part = hn::PromoteTo(wide_tag, hn::Load(quarter, &lanes[at]));
      hn::Store(kAdds ? hn::Load(wide_tag, &sums[at]) + part : part, wide_tag, &sums[at]);
    }
    bytes = all(0);
  }
};

// The tables that tell a round that won money from one that lost it.
struct DetailRules {
  explicit DetailRules(const RuleTables& tables)
      : wins_above(tables.wins_above),
        loses_below(tables.loses_below),
        square(SmallTable{0, 1, 4, 9, 16, 25, 36, 49, 64}) {}

  SmallLookup wins_above;
  SmallLookup loses_below;
  SmallLookup square;
};

// Counts of single rounds, over all lanes. Where a round has one bet, its squares follow from the
// counts; a counter's are in its table.
template <bool kOneBet, bool kCounts>
struct alignas(kLanes) RoundDetails {
  enum Count { wins, losses, busts, naturals, blackjack_wins, halves_lost, counts };
  enum Square { of_bets, of_blackjacks, of_their_sum, squares };

  std::array<Lanes, counts> recent;
  std::array<VectorOf<std::uint64_t>, counts> counted;
  std::array<VectorOf<std::uint64_t>, squares> squared;

  HWY_INLINE void add(const DetailRules& rules, const Results& results) {
    count(busts, results.bust);
    count(naturals, results.natural);
    if constexpr (kOneBet) {
      count(wins, results.bets + results.blackjacks > all(0));
      count(losses, results.bets < all(0));
      recent[blackjack_wins] = recent[blackjack_wins] + results.blackjacks;
    } else {
      const Lanes half_bets = results.half_bets();
      count(wins, half_bets > rules.wins_above[results.blackjacks]);
      count(losses, half_bets < rules.loses_below[results.blackjacks]);
      if constexpr (kCounts) return;
      recent[halves_lost] = recent[halves_lost] + results.halves_lost;
      add_lanes(rules.square[hn::Abs(results.bets)], squared[of_bets]);
      add_lanes(rules.square[results.blackjacks], squared[of_blackjacks]);
      add_lanes(rules.square[hn::Abs(results.bets + results.blackjacks)], squared[of_their_sum]);
    }
  }

  HWY_INLINE void absorb_recent() {
    for (int kind = 0; kind < counts; ++kind) {
      add_lanes(recent[kind], counted[kind]);
      recent[kind] = all(0);
    }
  }

  RoundSums<Int128> sums(const PointScale& scale) const {
    const Int128 won = total(counted[wins]);
    const Int128 lost = total(counted[losses]);
    const Int128 blackjacks = total(kOneBet ? counted[blackjack_wins] : squared[of_blackjacks]);
    const Int128 bets = kOneBet ? won + lost - blackjacks : total(squared[of_bets]);
    const Int128 twice_cross = kOneBet ? 0 : total(squared[of_their_sum]) - bets - blackjacks;
    return {.wins = won,
            .losses = lost,
            .busts = total(counted[busts]),
            .naturals = total(counted[naturals]),
            .points_squared = bets * scale.bet() * scale.bet() +
                              twice_cross * scale.bet() * scale.blackjack() +
                              blackjacks * scale.blackjack() * scale.blackjack() +
                              total(counted[halves_lost]) * scale.half_bet() * scale.half_bet()};
  }

 private:
  HWY_INLINE void count(Count kind, Mask where) { recent[kind] = add_if<1>(where, recent[kind]); }

  static HWY_INLINE void add_lanes(Lanes bytes, VectorOf<std::uint64_t>& sum) {
    sum = sum + hn::SumsOf8(as<std::uint8_t>(bytes));
  }
  static HWY_INLINE Int128 total(VectorOf<std::uint64_t> sum) {
    return hn::GetLane(hn::SumOfLanes(TagOf<std::uint64_t>(), sum));
  }
};

}  // namespace pitboss::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
