// Deals a shoe for every lane at once: the same cards as core/random/shoe.hpp, lane by lane.

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/game/session.hpp"
#include "core/kernel/steps/tables.hpp"
#include "core/random/deal_plan.hpp"

HWY_BEFORE_NAMESPACE();
namespace pitboss::HWY_NAMESPACE {

class alignas(kLanes) Shoes {
 public:
  Shoes(const DealPlan& plan, SessionLayout layout, Stream stream)
      : keys_(ShoeAddress{stream}.key()), plan_(plan), layout_(layout), first_{stream} {
    // Narrowing reorders lanes. Find out how, and hand out sessions so that it sorts them.
    std::array<std::uint64_t, kLanes> labels;
    for (int lane = 0; lane < kLanes; ++lane) labels[lane] = std::uint64_t(lane) << 32;
    Bytes<kLanes> sources;
    hn::StoreU(indices_of(load(labels), 0), ByteTag(), sources.data());
    for (int lane = 0; lane < kLanes; ++lane) {
      offset_of_[lane] = std::ranges::find(sources, lane + kBias) - sources.begin();
    }
    offsets_ = load(offset_of_);
    for (int rank = 0; rank < kEdges; ++rank) {
      full_up_to_[rank] = all(plan.cards_up_to(rank + 1) + kBias);
    }
  }

  // Opens a fresh shoe for kLanes sessions from `session`, a multiple of kLanes.
  void open(std::uint64_t session, std::uint32_t shoe) {
    first_.session = session;
    first_.shoe = shoe;
    draws_ = dealt_ = next_ = ready_ = 0;
    PITBOSS_UNROLL
    for (int rank = 0; rank < kEdges; ++rank) left_up_to_[rank] = full_up_to_[rank];
  }

  // Writes the pips of the next `count` cards, going on to the next shoe when this one runs out.
  HWY_NOINLINE void deal(Lanes* cards, int count) {
    while (count > 0) {
      if (dealt_ == plan_.cards()) open(first_.session, layout_.shoe_after(first_.shoe));
      if (next_ == ready_) choose_indices();
      const int now = std::min(count, ready_ - next_);
      if (plan_.infinite()) {
        for (int i = 0; i < now; ++i)
          cards[i] = hn::Min(indices_[next_ + i] + all(1 - kBias), all(kRanks));
      } else if (overflowing_) {
        take_cards<true>(cards, now);
      } else {
        take_cards<false>(cards, now);
      }
      cards += now;
      count -= now;
      next_ += now;
      dealt_ += now;
    }
  }

 private:
  static constexpr int kEdges = kRanks - 1;
  static constexpr int kBlockCards = kWordsPerBlock * DealPlan::kMostCardsPerDraw;
  // Counts and indices are stored less 128, since AVX2 compares only signed bytes.
  static constexpr int kBias = INT8_MIN;
  // Eight decks have more than 255 cards up to the eights, and up to the nines. Until the shoe is
  // small enough those two counts are compared with the index at this much less.
  static constexpr int kLowering = 64;
  static constexpr int kFirstOverflowingEdge = 7;

  static HWY_INLINE Words load(const std::array<std::uint64_t, kLanes>& words) {
    Words loaded;
    for (int i = 0; i < kWideVectors; ++i) {
      loaded.vectors[i] = hn::LoadU(TagOf<std::uint64_t>(), &words[i * kWideLanes]);
    }
    return loaded;
  }

  // The products' high words as biased bytes, less `lowering` and held within 0 to 255.
  static HWY_INLINE Lanes indices_of(const Words& products, int lowering) {
    const auto& p = products.vectors;
    auto a = narrow(high_halves(p[0], p[1]), high_halves(p[2], p[3]));
    auto b = narrow(high_halves(p[4], p[5]), high_halves(p[6], p[7]));
    if (lowering != 0) {
      a = hn::SaturatedSub(a, hn::Set(TagOf<std::uint16_t>(), lowering));
      b = hn::SaturatedSub(b, hn::Set(TagOf<std::uint16_t>(), lowering));
    }
    return narrow(a, b) ^ all(kBias);
  }

  // Turns the next block of random words into the places of some cards.
  HWY_INLINE void choose_indices() {
    WordBlock block;
    philox_lanes(first_.counter(draws_ / kWordsPerBlock), keys_, offsets_, block);
    overflowing_ = plan_.cards_up_to(kEdges) > UINT8_MAX && plan_.choices(dealt_) > UINT8_MAX;
    next_ = ready_ = 0;
    for (Words& words : block) {
      if (draws_ == plan_.draws()) break;
      while (HWY_UNLIKELY(!(overflowing_ ? split_words<true>(words) : split_words<false>(words)))) {
        replace_rejected(words);
      }
      ready_ += plan_.draw(draws_++).cards;
    }
  }

  // Stores the indices of the current draw. False if any lane's word must be rejected.
  template <bool kOverflowing>
  HWY_INLINE bool split_words(Words words) {
    const Draw draw = plan_.draw(draws_);
    const int first = ready_;
    Wide choices = wide(plan_.choices(dealt_ + first));
    const Wide removed = wide(plan_.infinite() ? 0 : 1);
    for (int card = first; card < first + draw.cards; ++card, choices = choices - removed) {
      PITBOSS_UNROLL
      for (Wide& vector : words.vectors) vector = multiply(vector, choices);
      indices_[card] = indices_of(words, 0);
      if constexpr (kOverflowing) lowered_indices_[card] = indices_of(words, kLowering);
    }
    // What is left of each word is the product that Draw::accepts() tests.
    auto least = as<std::uint32_t>(words.vectors[0]);
    PITBOSS_UNROLL
    for (const Wide& vector : words.vectors) least = hn::Min(least, as<std::uint32_t>(vector));
    const auto threshold = as<std::uint32_t>(hn::Set(TagOf<std::uint64_t>(), draw.threshold));
    return hn::AllFalse(TagOf<std::uint32_t>(), least < threshold);
  }

  HWY_NOINLINE void replace_rejected(Words& words) const {
    const Draw& draw = plan_.draw(draws_);
    const TagOf<std::uint32_t> tag;
    const auto threshold = as<std::uint32_t>(hn::Set(TagOf<std::uint64_t>(), draw.threshold));
    for (int i = 0; i < kWideVectors; ++i) {
      Wide& vector = words.vectors[i];
      const auto rejected = as<std::uint32_t>(multiply(vector, wide(draw.outcomes))) < threshold;
      if (hn::AllFalse(tag, rejected)) continue;
      const auto at = static_cast<std::uint32_t>(hn::FindKnownFirstTrue(tag, rejected));
      ShoeAddress address = first_;
      address.session += offset_of_[i * kWideLanes + at / 2];
      vector = as<std::uint64_t>(hn::IfThenElse(hn::Iota(tag, 0) == hn::Set(tag, at),
                                                hn::Set(tag, redraw(plan_, address, draws_)),
                                                as<std::uint32_t>(vector)));
    }
  }

  // Finds each index among the running counts, and takes that card out of them.
  template <bool kOverflowing>
  HWY_INLINE void take_cards(Lanes* cards, int count) {
    std::array<Lanes, kEdges> left;
    PITBOSS_UNROLL
    for (int rank = 0; rank < kEdges; ++rank) left[rank] = left_up_to_[rank];
    const int first = next_;
    for (int i = 0; i < count; ++i) {
      Lanes card = all(kRanks);
      PITBOSS_UNROLL
      for (int rank = 0; rank < kEdges; ++rank) {
        const Mask among_them = kOverflowing && rank >= kFirstOverflowingEdge
                                    ? lowered_indices_[first + i] < left[rank] - all(kLowering)
                                    : indices_[first + i] < left[rank];
        left[rank] = add_if<-1>(among_them, left[rank]);
        card = add_if<-1>(among_them, card);
      }
      cards[i] = card;
    }
    PITBOSS_UNROLL
    for (int rank = 0; rank < kEdges; ++rank) left_up_to_[rank] = left[rank];
  }

  RoundKeys keys_;
  Words offsets_;  // each wide lane's session, counted from the first
  std::array<Lanes, kEdges> full_up_to_;
  std::array<Lanes, kEdges> left_up_to_;
  std::array<Lanes, kBlockCards> indices_;
  std::array<Lanes, kBlockCards> lowered_indices_;
  std::array<std::uint64_t, kLanes> offset_of_{};
  DealPlan plan_;
  SessionLayout layout_;
  ShoeAddress first_;
  int draws_ = 0;
  int dealt_ = 0;
  int next_ = 0;  // indices_[next_, ready_) are still to be dealt
  int ready_ = 0;
  bool overflowing_ = false;
};

}  // namespace pitboss::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
