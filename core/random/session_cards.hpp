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
      : shoe_cards_(plan.cards()), layout_(layout), shoe_(plan, {stream, session, 0}, layout) {}

  // Shuffles if that is due. False when the session is over.
  constexpr bool begin_round() {
    if (dealt_ < layout_.start_limit) return true;
    return begin_next_pass();
  }

  // False when the session is over.
  constexpr bool begin_next_pass() {
    if (++pass_ >= layout_.passes) return false;
    shoe_.open(pass_);
    dealt_ = 0;
    return true;
  }

  // Whether no card has been dealt since a shuffle that was due.
  constexpr bool pass_is_new() const { return dealt_ == 0; }
  // The game, from 0, of the round that has just begun.
  constexpr int game() const { return pass_ + dealt_ / shoe_cards_; }

  PITBOSS_HOST_DEVICE Card draw() {
    ++dealt_;
    return shoe_.draw();
  }

 private:
  int shoe_cards_;
  SessionLayout layout_;
  Shoe shoe_;
  int pass_ = 0;
  int dealt_ = 0;  // in this pass
};

}  // namespace pitboss
