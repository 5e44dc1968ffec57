#pragma once

#include <array>
#include <cstdint>

#include "core/random/deal_plan.hpp"

namespace pitboss {

// Deals without shuffling: picture the cards that are left in order of rank, and take one at
// random.
class Shoe {
 public:
  constexpr Shoe(const DealPlan& plan, const ShoeAddress& address)
      : plan_(&plan), address_(address) {
    for (int rank = 0; rank < kRanks - 1; ++rank) left_up_to_[rank] = plan.cards_up_to(rank + 1);
  }

  constexpr const ShoeAddress& address() const { return address_; }
  constexpr bool empty() const { return dealt_ == plan_->cards(); }

  PITBOSS_HOST_DEVICE Card draw() {
    if (dealt_ == word_ends_at_) next_word();
    const std::uint64_t product = std::uint64_t{word_} * plan_->choices(dealt_++);
    word_ = static_cast<std::uint32_t>(product);
    const int index = static_cast<int>(product >> 32);

    int pips = kRanks;
    const int removed = plan_->infinite() ? 0 : 1;
    for (int& left : left_up_to_) {
      const int among_them = index < left ? 1 : 0;
      pips -= among_them;
      left -= among_them & removed;
    }
    return card_with_pips(pips);
  }

 private:
  PITBOSS_HOST_DEVICE void next_word() {
    if (draws_ % kWordsPerBlock == 0) {
      block_ = philox(address_.counter(draws_ / kWordsPerBlock), address_.key());
    }
    const Draw& draw = plan_->draw(draws_);
    word_ = draw.accepts(block_[0]) ? block_[0] : redraw(*plan_, address_, draws_);
    block_ = {block_[1], block_[2], block_[3], 0};
    word_ends_at_ += draw.cards;
    ++draws_;
  }

  const DealPlan* plan_;
  ShoeAddress address_;
  std::array<int, kRanks - 1> left_up_to_{};  // cards left with at most 1, 2, ... 9 pips
  Block block_{};                             // the words not yet used
  std::uint32_t word_ = 0;
  int word_ends_at_ = 0;
  int draws_ = 0;
  int dealt_ = 0;
};

}  // namespace pitboss
