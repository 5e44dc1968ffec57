#include "core/exact/chart_search.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <utility>

#include "core/exact/cell_tally.hpp"

namespace pitboss::exact {
namespace {

// Differences in a round's EV that are smaller than this are rounding.
constexpr double kTie = 1e-15;
// Three or four are usual.
constexpr int kMostSweeps = 100;
constexpr double kNever = -std::numeric_limits<double>::infinity();

// Every row comes before those that lead to it. Hard totals up to 10 can turn soft, and soft ones
// can turn into hard totals from 12.
std::vector<Row> rows_from_last(const Rules& rules) {
  std::vector<Row> rows;
  for (int value = kTwentyOne; value > 10; --value)
    rows.push_back(Row::of_total(hard_total(value)));
  for (int value = kTwentyOne; value > 11; --value)
    rows.push_back(Row::of_total(soft_total(value)));
  for (int value = 10; value >= 4; --value) rows.push_back(Row::of_total(hard_total(value)));
  for (const Card card : kCards) {
    if (allowed_actions(rules, hand_of(card, card), 1).has(Action::split)) {
      rows.push_back(Row::of_pair(card));
    }
  }
  return rows;
}

Action hit_if_allowed(SetId /*id*/, const Hand& /*hand*/, Actions allowed) {
  return allowed.has(Action::hit) ? Action::hit : Action::stand;
}

// A seat's visits, by the row that decides them.
using VisitsByRow = std::array<std::vector<Visit>, Row::kCount>;

// A seat that the chart uses.
struct Arrivals {
  Seat* seat;
  Playout playout;
  VisitsByRow visits;
};

// The hands that decide one cell.
struct Cell {
  CellTally tally;
  double at_stake = 0;  // the most that a change here can do to Column::all_bust_gain()
};

// The state of one sweep. The chart may change only in the row last asked about.
class Sweep {
 public:
  // `possible` holds every hand that could have each total.
  Sweep(Column& column, Card upcard, Chart& chart, const VisitsByRow& possible)
      : column_(&column),
        upcard_(upcard),
        chart_(&chart),
        policy_(policy_of(column.rules(), chart, upcard)),
        possible_(&possible) {
    add_seat(column.seat());
    for (const Card pair : kCards) {
      if (!splits(pair)) continue;
      for (const SecondCard second : kSecondCards) add_seat(column.seat(pair, second));
    }
  }
  Sweep(const Sweep&) = delete;
  Sweep& operator=(const Sweep&) = delete;

  Code best_code(Row row) {
    std::vector<Code> codes = codes_for(rules(), row);
    if (codes.size() == 1) return codes.front();

    const Cell cell = reached(row);
    keep_best(codes, cell.at_stake + kTie, [&](Code code) { return cell.tally.gain(code); });
    const auto differs = [&](Code code) {
      return cell.tally.chance_of_difference(code, codes.front()) > 0;
    };
    if (std::ranges::any_of(codes, differs)) {
      keep_best(codes, kTie, [&](Code code) { return exact_gain(row, cell, code); });
    }
    if (codes.size() == 1) return codes.front();

    // What no round decides is decided by the hands that other charts would bring here.
    const CellTally anyone = row.is_pair() ? cell.tally : possible(row);
    for (const CellTally& tally : {anyone, anyone.for_second_letters()}) {
      keep_best(codes, 0, [&](Code code) { return tally.gain(code); });
    }
    // Where the shoe holds no such hand at all, copy the dealer.
    const Code like_dealer = dealer_draws(rules(), row.total()) ? Code::hit : Code::stand;
    return std::ranges::count(codes, like_dealer) > 0 ? like_dealer : codes.front();
  }

  std::optional<double> margin(Row row) {
    const Code chosen = chart_->at(row, upcard_);
    const std::array cells = {reached(row), Cell{possible(row)}};
    std::optional<double> least;
    for (const Code rival : codes_for(rules(), row)) {
      if (!are_rivals(rules(), row, chosen, rival)) continue;
      for (const Cell& cell : cells) {
        const double chance = cell.tally.chance_of_difference(chosen, rival);
        if (chance <= 0) continue;
        const double loss = (exact_gain(row, cell, chosen) - exact_gain(row, cell, rival)) / chance;
        least = std::min(least.value_or(loss), loss);
        break;
      }
    }
    return least;
  }

 private:
  const Rules& rules() const { return column_->rules(); }

  bool splits(Card pair) const {
    return column_->seat().choice(policy_, set_of(pair, pair)) == Action::split;
  }

  template <class Score>
  static void keep_best(std::vector<Code>& codes, double within, Score score) {
    std::array<double, kCodes> scores{};
    scores.fill(kNever);
    for (const Code code : codes) scores[static_cast<int>(code)] = score(code);
    const double least = std::ranges::max(scores) - within;
    std::erase_if(codes, [&](Code code) { return scores[static_cast<int>(code)] < least; });
  }

  void add_seat(Seat& seat) {
    Arrivals& arrivals = seats_.emplace_back(Arrivals{&seat, Playout(seat, policy_), {}});
    std::vector<bool> reached(card_sets().size());
    for (const Visit& visit : seat.visits(policy_)) {
      reached[visit.id] = true;
      const Row row = row_for(seat.hand(visit.id), seat.allowed(visit.id));
      arrivals.visits[row.index()].push_back(visit);
    }
    // Weighing a choice takes the values that follow a hit where the chart has none.
    std::vector<SetId> needed;
    seat.visits([&](SetId id, const Hand& hand, Actions allowed) {
      const Action action =
          reached[id] ? hit_if_allowed(id, hand, allowed) : policy_(id, hand, allowed);
      if (reached[id] || action != Action::hit) needed.push_back(id);
      return action;
    });
    seat.prepare(needed);
  }

  void add(CellTally& tally, Arrivals& arrivals, const Visit& visit, Actions allowed) {
    CellTally::Gains gains{};
    for (const Action action : kActions) {
      if (!allowed.has(action)) continue;
      const Worth gain = action == Action::split
                             ? column_->split_gain_by_hands(card_sets()[visit.id].last, policy_)
                             : arrivals.playout.gain(visit.id, action);
      gains[static_cast<int>(action)] = visit.orders * gain.total();
    }
    const Worth chance = arrivals.seat->chance(visit.id);
    const double deciding = has_peeked(rules(), allowed) ? chance.no_natural : chance.total();
    tally.add(allowed, visit.orders * deciding, gains);
  }

  // The hands that the chart brings to this row.
  Cell reached(Row row) {
    Cell cell{CellTally(rules())};
    for (Arrivals& arrivals : seats_) {
      const bool splitting = row.is_pair() || &arrivals != &seats_.front();
      for (const Visit& visit : arrivals.visits[row.index()]) {
        add(cell.tally, arrivals, visit, arrivals.seat->allowed(visit.id));
        if (splitting) cell.at_stake += visit.orders * column_->at_stake(*arrivals.seat, visit.id);
      }
    }
    return cell;
  }

  // Every hand of this total, played without a split. Empty for a pair's row.
  CellTally possible(Row row) {
    CellTally tally(rules());
    Arrivals& dealt = seats_.front();
    for (const Visit& visit : (*possible_)[row.index()]) {
      Actions allowed = dealt.seat->allowed(visit.id);
      allowed.remove(Action::split);
      add(tally, dealt, visit, allowed);
    }
    return tally;
  }

  double exact_gain(Row row, const Cell& cell, Code code) {
    double gain = cell.tally.gain(code);
    if (cell.at_stake == 0) return gain;
    Code& held = chart_->at(row, upcard_);
    const Code before = std::exchange(held, code);
    for (const Card pair : kCards) {
      if (splits(pair) && (!row.is_pair() || pair == row.pair_card())) {
        gain += column_->all_bust_gain(pair, policy_).total();
      }
    }
    held = before;
    return gain;
  }

  Column* column_;
  Card upcard_;
  Chart* chart_;
  Policy policy_;
  const VisitsByRow* possible_;
  std::vector<Arrivals> seats_;  // the hand dealt comes first
};

VisitsByRow possible_hands(Seat& seat) {
  VisitsByRow possible;
  std::vector<SetId> ids;
  for (const Visit& visit : seat.visits(hit_if_allowed)) {
    possible[Row::of_total(seat.hand(visit.id).total).index()].push_back(visit);
    ids.push_back(visit.id);
  }
  seat.prepare(ids);
  return possible;
}

}  // namespace

void find_best_cells(Column& column, Card upcard, Chart& chart) {
  const VisitsByRow possible = possible_hands(column.seat());
  const std::vector<Row> rows = rows_from_last(column.rules());
  // Hitting everything at first brings every hand into the first sweep.
  for (const Row row : rows) chart.at(row, upcard) = Code::hit;

  for (int sweeps = 0; sweeps < kMostSweeps; ++sweeps) {
    const Chart before = chart;
    Sweep sweep(column, upcard, chart, possible);
    for (const Row row : rows) {
      // A pair's choice depends on the totals alone.
      if (row.is_pair() && sweeps > 0 && chart == before) return;
      chart.at(row, upcard) = sweep.best_code(row);
    }
    if (chart == before) return;
  }
  throw std::logic_error("the search for the best chart did not settle");
}

ColumnMargins find_margins(Column& column, Card upcard, Chart chart) {
  const VisitsByRow possible = possible_hands(column.seat());
  Sweep sweep(column, upcard, chart, possible);
  ColumnMargins margins;
  for (const Row row : rows_from_last(column.rules())) margins[row.index()] = sweep.margin(row);
  for (const Row row : kRows) {
    const Hand hand = row.opening_hand();
    margins[row.index()] = margins[row_for(hand, allowed_actions(column.rules(), hand, 1)).index()];
  }
  return margins;
}

}  // namespace pitboss::exact
