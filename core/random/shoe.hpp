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
    for (int rank = 0; rank < kRanks - 1; ++rank) {
      left_up_to_[rank / 3] += (kGuard + plan.cards_up_to(rank + 1)) << (rank % 3 * kFieldBits);
    }
  }

  constexpr const ShoeAddress& address() const { return address_; }
  constexpr bool empty() const { return dealt_ == plan_->cards(); }

  PITBOSS_HOST_DEVICE Card draw() {
    if (dealt_ == word_ends_at_) next_word();
    const std::uint64_t product = std::uint64_t{word_} * plan_->choices(dealt_++);
    word_ = static_cast<std::uint32_t>(product);
    const std::uint32_t place = static_cast<std::uint32_t>(product >> 32) + 1;

    // The card is among those of a count that reaches its place, and then that guard bit survives.
    const std::uint32_t removed = plan_->infinite() ? 0 : 1;
    std::uint32_t reached = 0;
    for (std::uint32_t& counts : left_up_to_) {
      const std::uint32_t among_them = (counts - place * kEachField) / kGuard & kEachField;
      counts -= among_them * removed;
      reached += among_them;
    }
    const std::uint32_t sum_of_fields = (reached * kEachField >> 2 * kFieldBits) % kGuard;
    return card_with_pips(kRanks - static_cast<int>(sum_of_fields));
  }

 private:
  // Three counts share a word, each under a guard bit.
  static constexpr int kFieldBits = 10;
  static constexpr std::uint32_t kGuard = 1U << (kFieldBits - 1);
  static constexpr std::uint32_t kEachField = 1U | 1U << kFieldBits | 1U << 2 * kFieldBits;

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
  std::array<std::uint32_t, 3> left_up_to_{};  // cards left with at most 1, 2, ... 9 pips
  Block block_{};                              // the words not yet used
  std::uint32_t word_ = 0;
  int word_ends_at_ = 0;
  int draws_ = 0;
  int dealt_ = 0;
};

}  // namespace pitboss
