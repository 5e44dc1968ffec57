// Single rounds, card by card.
#pragma once

#include <cmath>
#include <string>

#include "apps/output/json_fwd.hpp"
#include "apps/output/table.hpp"
#include "core/game/transcript.hpp"
#include "search/search.hpp"

namespace pitboss {

// Adds up exact amounts of money, with no rounding error.
class Purse {
 public:
  explicit Purse(const Experiment& experiment) : stakes_(experiment.stakes()) {}

  void add(double money) { points_ += std::round(money / stakes_.money(1)); }
  double money() const { return stakes_.money(points_); }

 private:
  Stakes stakes_;
  double points_ = 0;
};

// "soft 18", "23, bust", "blackjack".
std::string total_text(const Rules& rules, const Hand& hand);

class RoundsTable {
 public:
  explicit RoundsTable(const Experiment& experiment) : experiment_(experiment) {}

  // Takes what round_json() gives.
  void add(const Json& round);
  const Table& table() const { return table_; }

 private:
  Experiment experiment_;
  Table table_{"rrrllr"};
  int rounds_ = 0;
};

// Its `cards` and `actions` are as `replay` takes them.
Json round_json(const Experiment& experiment, const Transcript& transcript);

}  // namespace pitboss
