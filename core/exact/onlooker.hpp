// Watches the table as the player does, and so can advise without ever using a face-down card.
#pragma once

#include <vector>

#include "core/exact/advice.hpp"

namespace pitboss {

class Onlooker {
 public:
  explicit Onlooker(const Rules& rules) : rules_(rules), unseen_(rules) {}

  // Between rounds. A shoe that runs out needs no call.
  void shuffle() { unseen_ = UnseenCards(rules_); }

  // The card that the round is about to take.
  void watch(const Round& round, Card card) {
    const bool opening = round.awaits() == Round::Awaits::opening_card;
    if (opening && round.dealers_card() &&
        (round.dealer().cards > 0 || rules_.upcard == Upcard::hidden)) {
      face_down_.push_back(card);
      return unseen_.deal_face_down();
    }
    unseen_.see(card);
    if (round.dealers_card()) return;
    const Hand& hand = round.hand(round.current());
    if (hand.cards <= 1) held_.assign(hand.cards, hand.first);
    held_.push_back(card);
  }
  void watch(Action action) { hands_ += action == Action::split ? 1 : 0; }

  void end_round() {
    unseen_.end_round(face_down_);
    face_down_.clear();
    hands_ = 1;
  }

  Advice advise(const Round& round) const {
    return pitboss::advise(rules_, round, hands_, held_, unseen_);
  }
  const UnseenCards& unseen() const { return unseen_; }
  // How many of the dealer's last cards the player has not seen.
  std::size_t face_down() const { return face_down_.size(); }

 private:
  Rules rules_;
  UnseenCards unseen_;
  std::vector<Card> face_down_;
  std::vector<Card> held_;  // by the hand being played
  int hands_ = 1;
};

}  // namespace pitboss
