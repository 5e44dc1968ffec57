#pragma once

#include <array>
#include <cstdint>

#include "core/game/session.hpp"
#include "core/random/deal_plan.hpp"

namespace pitboss {

// Deals without shuffling: picture the cards that are left in order of rank, and take one at
// random. When it runs out it goes on to the layout's next shoe.
class Shoe {
 public:
  constexpr Shoe(const DealPlan& plan, const ShoeAddress& address, SessionLayout layout = {})
      : plan_(&plan), address_(address), layout_(layout), removed_(plan.infinite() ? 0 : 1) {
    open(address.shoe);
  }

  // Takes up another shoe of the same session.
  constexpr void open(std::uint32_t number) {
    address_.shoe = number;
    draws_ = cards_in_word_ = 0;
    choices_ = plan_->choices(0);
    for (int word = 0; word < kWords; ++word) {
      const auto count = [&](int field) -> std::uint32_t {
        return (kGuard + plan_->cards_up_to(3 * word + field + 1)) << field * kFieldBits;
      };
      left_up_to_[word] = count(0) | count(1) | count(2);
    }
  }

  PITBOSS_HOST_DEVICE Card draw() {
    if (cards_in_word_ == 0) next_word();
    --cards_in_word_;
    const std::uint64_t product = std::uint64_t{word_} * choices_;
    word_ = static_cast<std::uint32_t>(product);
    choices_ -= removed_;
    const std::uint32_t place = static_cast<std::uint32_t>(product >> 32) + 1;

    // The card is among those of a count that reaches its place, and then that guard bit survives.
    std::uint32_t reached = 0;
    for (std::uint32_t& counts : left_up_to_) {
      const std::uint32_t among_them = (counts - place * kEachField) / kGuard & kEachField;
      counts -= among_them * removed_;
      reached += among_them;
    }
    const std::uint32_t sum_of_fields = (reached * kEachField >> 2 * kFieldBits) % kGuard;
    return card_with_pips(kRanks - static_cast<int>(sum_of_fields));
  }

 private:
  // Three counts share a word, each under a guard bit.
  static constexpr int kWords = 3;
  static constexpr int kFieldBits = 10;
  static constexpr std::uint32_t kGuard = 1U << (kFieldBits - 1);
  static constexpr std::uint32_t kEachField = 1U | 1U << kFieldBits | 1U << 2 * kFieldBits;

  PITBOSS_HOST_DEVICE void next_word() {
    if (draws_ == plan_->draws()) open(layout_.shoe_after(address_.shoe));
    if (draws_ % kWordsPerBlock == 0) {
      block_ = philox(address_.counter(draws_ / kWordsPerBlock), address_.key());
    }
    const Draw& draw = plan_->draw(draws_);
    word_ = draw.accepts(block_[0]) ? block_[0] : redraw(*plan_, address_, draws_);
    block_ = {block_[1], block_[2], block_[3], 0};
    cards_in_word_ = draw.cards;
    ++draws_;
  }

  const DealPlan* plan_;
  ShoeAddress address_;
  SessionLayout layout_;
  std::uint32_t removed_;                           // by each draw
  std::array<std::uint32_t, kWords> left_up_to_{};  // cards left with at most 1, 2, ... 9 pips
  Block block_{};                                   // the words not yet used
  std::uint32_t word_ = 0;
  std::uint32_t choices_ = 0;
  int cards_in_word_ = 0;
  int draws_ = 0;
};

}  // namespace pitboss
