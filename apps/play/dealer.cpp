#include "apps/play/dealer.hpp"

#include <fmt/color.h>
#include <fmt/format.h>

#include <algorithm>
#include <string_view>

#include "apps/output/chart_grid.hpp"

namespace pitboss {

std::string Face::text() const {
  constexpr std::array<std::string_view, 4> kSuits = {"♠", "♣", "♥", "♦"};
  constexpr std::array<std::string_view, 3> kPictures = {"J", "Q", "K"};
  const std::size_t suit = kind % kSuits.size();
  const std::size_t picture = kind / kSuits.size();
  const std::string plain =
      fmt::format("{}{}", picture == 0 ? name(card) : kPictures.at(picture - 1), kSuits.at(suit));
  const bool red = suit >= 2 && wants_colour();
  return red ? fmt::format(fmt::fg(fmt::terminal_color::red), "{}", plain) : plain;
}

Dealer::Dealer(const Experiment& experiment)
    : experiment_(experiment), plan_(experiment.rules.decks), cards_(cards_of_session()) {}

SessionCards Dealer::cards_of_session() const {
  return {
      plan_, session_layout(experiment_.rules, experiment_.games), {experiment_.seed}, session_};
}

bool Dealer::begin_round() {
  while (!cards_.begin_round()) {
    ++session_;
    cards_ = cards_of_session();
  }
  if (cards_.pass_is_new()) refill();
  return cards_.pass_is_new();
}

Face Dealer::deal() {
  if (cards_left() == 0 || experiment_.rules.infinite()) refill();
  const Card card = cards_.draw();
  std::vector<std::uint8_t>& kinds = kinds_[column(card)];
  // Suits decide nothing, so the slight bias of a remainder does not matter.
  const ShoeAddress address{{experiment_.seed, Purpose::select}, session_, dealt_++};
  std::swap(kinds[philox(address.counter(0), address.key())[0] % kinds.size()], kinds.back());
  const Face face{card, kinds.back()};
  kinds.pop_back();
  return face;
}

int Dealer::cards_left() const {
  int left = 0;
  for (const std::vector<std::uint8_t>& kinds : kinds_) left += static_cast<int>(kinds.size());
  return left;
}

void Dealer::refill() {
  for (const Card card : kCards) {
    std::vector<std::uint8_t>& kinds = kinds_[column(card)];
    kinds.resize(copies_per_deck(card) * std::max(experiment_.rules.decks, 1));
    for (std::size_t i = 0; i < kinds.size(); ++i) kinds[i] = i % copies_per_deck(card);
  }
}

}  // namespace pitboss
