#pragma once

#include <cstdint>

#include "core/game/session.hpp"
#include "core/random/shoe.hpp"

namespace pitboss {

// The cards of one session, in dealing order.
class SessionCards {
 public:
  constexpr SessionCards(const DealPlan& plan, SessionLayout layout, Stream stream,
                         std::uint64_t session)
      : plan_(&plan), layout_(layout), shoe_(plan, {stream, session, 0}) {}

  // Shuffles if that is due. False when the session is over.
  constexpr bool begin_round() {
    if (dealt_ < layout_.start_limit) return true;
    return begin_next_pass();
  }

  // False when the session is over.
  constexpr bool begin_next_pass() {
    if (++pass_ >= layout_.passes) return false;
    open_shoe(pass_);
    dealt_ = 0;
    return true;
  }

  // The game, from 0, of the round that has just begun.
  constexpr int game() const { return pass_ + dealt_ / plan_->cards(); }

  PITBOSS_HOST_DEVICE Card draw() {
    if (shoe_.empty()) open_shoe(layout_.shoe_after(shoe_.address().shoe));
    ++dealt_;
    return shoe_.draw();
  }

 private:
  constexpr void open_shoe(std::uint32_t number) {
    shoe_ = Shoe(*plan_, {shoe_.address().stream, shoe_.address().session, number});
  }

  const DealPlan* plan_;
  SessionLayout layout_;
  Shoe shoe_;
  int pass_ = 0;
  int dealt_ = 0;  // in this pass
};

}  // namespace pitboss
