#pragma once

#include "core/stats/betting.hpp"
#include "search/search.hpp"
#include "search/strategy.hpp"

namespace pitboss {

// The best bets for the experiment's counter and this chart, from a short run on cards that no
// result is reported from. It uses the threads of the caller's arena.
Bets find_best_bets(const Experiment& experiment, const Chart& chart, BetLimits limits);

// The same strategy, with its bets chosen if they were open.
Strategy with_its_bets(Experiment experiment, Strategy strategy);

}  // namespace pitboss
