// All the rounds that look alike to the player: those of one upcard, or of any if it is hidden.
#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "core/exact/all_bust.hpp"
#include "core/game/chart.hpp"

namespace pitboss::exact {

inline constexpr std::array kSecondCards = {SecondCard::unpaired, SecondCard::paired};

// The rules and the shoe, with the odds that all columns share, from any thread.
class Table {
 public:
  Table(const Rules& rules, const Composition& shoe) : rules_(rules), unsplit_(shoe) {}

  const Rules& rules() const { return rules_; }
  const Composition& shoe() const { return unsplit_.shoe(); }
  const DealOdds& odds() const { return unsplit_; }
  const DealOdds& odds(Card pair, SecondCard second);

 private:
  struct SplitOdds {
    std::once_flag made;
    std::unique_ptr<DealOdds> odds;
  };

  Rules rules_;
  DealOdds unsplit_;
  std::array<std::array<SplitOdds, kSecondCards.size()>, kRanks> split_;
};

class Column {
 public:
  // The table must outlive the column.
  Column(Table& table, std::span<const Card> upcards);
  Column(const Column&) = delete;
  Column& operator=(const Column&) = delete;

  const Rules& rules() const { return table_->rules(); }
  Seat& seat() { return unsplit_; }
  Seat& seat(Card pair, SecondCard second);

  // These rounds' share of the policy's EV.
  double worth(const Policy& policy);

  // The gain from splitting, for the hand dealt, is the sum of these two. The second is slow, is
  // zero unless the rules are `original-bets`, and lies between zero and at_stake() of the pair.
  Worth split_gain_by_hands(Card pair, const Policy& policy);
  Worth all_bust_gain(Card pair, const Policy& policy);
  // What a natural takes from a split as a whole, times the chance of one beside these cards.
  double at_stake(Seat& seat, SetId id) const;

 private:
  struct KnownBusts {
    SplitVisits visits;
    double chance;
  };

  Table* table_;
  DealerHands dealer_;
  Seat unsplit_;
  std::array<std::array<std::optional<Seat>, kSecondCards.size()>, kRanks> split_;
  std::array<std::vector<KnownBusts>, kRanks> known_busts_;
};

// How one column of a chart plays. The rules and the chart must outlive the policy.
Policy policy_of(const Rules& rules, const Chart& chart, Card upcard);

}  // namespace pitboss::exact
