// What a player who has watched every card knows of those to come.
#pragma once

#include <algorithm>
#include <numeric>
#include <span>

#include "core/game/opening.hpp"
#include "core/game/rules.hpp"

namespace pitboss {

// A card that was dealt face down stays among the unseen cards of its shoe, but cannot be drawn.
// When this shoe has none left to draw, the round goes on in the next.
class UnseenCards {
 public:
  // A full shoe.
  explicit UnseenCards(const Rules& rules) : taken_(rules.infinite() ? 0 : 1) {
    for (const Card card : kCards) {
      full_[column(card)] = copies_per_deck(card) * (rules.infinite() ? 1 : rules.decks);
    }
    here_ = next_ = full_;
    drawable_ = size(here_);
  }

  static int size(const CardCounts& cards) {
    return std::accumulate(cards.begin(), cards.end(), 0);
  }

  const CardCounts& here() const { return here_; }
  const CardCounts& next() const { return next_; }
  int drawable() const { return drawable_; }
  int face_down_here() const { return face_down_here_; }
  int taken_by_a_draw() const { return taken_; }
  // Where the next card comes from.
  const CardCounts& source() const { return drawable_ > 0 ? here_ : next_; }

  // Requires that source() holds the card.
  void see(Card card) {
    (drawable_ > 0 ? here_ : next_)[column(card)] -= taken_;
    pass_over(1);
  }
  void deal_face_down() {
    if (drawable_ > 0) ++face_down_here_;
    pass_over(1);
  }
  // These cards go to someone else, unseen.
  void pass_over(int cards) { drawable_ -= std::min(cards * taken_, drawable_); }

  // Takes the cards that were face down, in dealing order.
  void end_round(std::span<const Card> turned_up) {
    for (const Card card : turned_up) {
      (face_down_here_-- > 0 ? here_ : next_)[column(card)] -= taken_;
    }
    face_down_here_ = 0;
    if (drawable_ > 0) return;
    here_ = next_;
    next_ = full_;
    drawable_ = size(here_);
  }

 private:
  CardCounts full_{};
  CardCounts here_{};
  CardCounts next_{};
  int drawable_ = 0;
  int face_down_here_ = 0;
  int taken_;
};

}  // namespace pitboss
