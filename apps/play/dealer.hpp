// Deals the cards of `session`, one session after another, and gives them faces and suits.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/random/session_cards.hpp"
#include "search/search.hpp"

namespace pitboss {

struct Face {
  Card card;
  std::uint8_t kind;  // its suit, plus 4 for a jack, 8 for a queen or 12 for a king

  // "Q♥", in red on a terminal.
  std::string text() const;
};

class Dealer {
 public:
  explicit Dealer(const Experiment& experiment);
  Dealer(const Dealer&) = delete;
  Dealer& operator=(const Dealer&) = delete;
  ~Dealer() = default;

  // True if the round begins with a shuffle that was due.
  bool begin_round();
  // Goes on to a new shoe when this one is empty.
  Face deal();
  int cards_left() const;

 private:
  SessionCards cards_of_session() const;
  void refill();

  Experiment experiment_;
  DealPlan plan_;
  std::uint64_t session_ = 0;
  SessionCards cards_;
  std::uint32_t dealt_ = 0;
  std::array<std::vector<std::uint8_t>, kRanks> kinds_;  // of each rank's cards in the shoe
};

}  // namespace pitboss
