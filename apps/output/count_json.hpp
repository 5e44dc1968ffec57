// The fields that a count adds to results.
#pragma once

#include "apps/output/json_fwd.hpp"
#include "core/stats/betting.hpp"
#include "search/search.hpp"

namespace pitboss {

// Adds `system` and `ramp` to an entry's strategy.
void add_counter(Json& entry, const Counter& counter, const Rules& rules);

// A way of betting, and what to judge it by.
struct Wagers {
  ByLevel units;
  double unit;      // money
  double bankroll;  // money
  double risk;
};

// Adds the win rate, SCORE, risk of ruin and their like, and the table by count.
void add_yield(Json& entry, const CountSample& sample, const CountLevels& levels,
               const Wagers& wagers);

// The chief of those, for a candidate in a sweep.
void add_yield(Json& entry, const Estimate& estimate, double unit);

// The whole table, from which any other ramp follows, and the way back.
Json count_table_json(const CountTable& table, const CountLevels& levels);
CountTable count_table_in(const Json& rows, const CountLevels& levels);

}  // namespace pitboss
