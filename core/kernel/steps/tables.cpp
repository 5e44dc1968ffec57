#include "core/kernel/steps/tables.hpp"

#include <algorithm>

#include "core/arithmetic.hpp"
#include "core/game/payout.hpp"

namespace pitboss {
namespace {

int finish_of(Total total) {
  if (total.bust()) return finish::kBust;
  return total.value < 17 ? finish::kLow : finish::kSeventeen + total.value - 17;
}

// A hand that has this finish.
Hand example_of(int kind) {
  switch (kind) {
    case finish::kBust: return {.total = hard_total(22), .cards = 3};
    case finish::kNatural: return hand_of(Card::ace, Card::ten);
    case finish::kLow: return {.total = hard_total(16), .cards = 3};
    case finish::kSurrendered: return {.total = hard_total(16), .cards = 2, .surrendered = true};
    default: return {.total = hard_total(17 + kind - finish::kSeventeen), .cards = 3};
  }
}

int choice_bits(Actions actions) {
  int bits = 0;
  for (const Action action : kActions) bits |= actions.has(action) ? choice::of(action) : 0;
  return bits;
}

// All that a split hand may do with any second card. What its total forbids, its row leaves out.
int choices_after_split(const Rules& rules, Card first) {
  int bits = 0;
  for (const Card second : kCards) {
    bits |= choice_bits(allowed_actions(rules, split_hand(first).plus(second), 2));
  }
  return bits;
}

void fill_card_tables(const Rules& rules, RuleTables& tables) {
  for (int at = 1; at <= kRanks; ++at) {
    const Card card = card_with_pips(at);
    tables.one_card[at] = byte(hand_code::of(Total{}.plus(card)));
    tables.ace_drop[at] = byte(at + (card == Card::ace ? hand_code::kAceDrop : 0));
    tables.after_split[at] = byte(choices_after_split(rules, card));
    tables.twin[at] = byte((tables.after_split[at] & choice::kSplit) != 0 ? at : 0);
    tables.column[at] = byte(column(card) / 2 * hand_code::kRows);
    tables.half[at] = byte(column(card) % 2 == 0 ? choice::kEvenUpcard : choice::kOddUpcard);
    tables.upcard_bit[column(card) / 8][at] = byte(1 << column(card) % 8);
  }
}

void fill_hand_tables(const Rules& rules, RuleTables& tables) {
  for (int code = 0; code < hand_code::kTotals; ++code) {
    const Total total = hand_code::total_of(code);
    tables.folded[code] = byte(hand_code::of(total));
    tables.player_finish[code] = byte(-finish_of(total));
    tables.dealer[code] =
        dealer_draws(rules, total) ? tables.folded[code] : byte(-finish_of(total));
  }
  tables.player_finish[hand_code::kNatural] = -finish::kNatural;
  tables.player_finish[hand_code::kSurrendered] = -finish::kSurrendered;
  tables.player_finish[hand_code::kAbsent] = -finish::kAbsent;
}

void fill_payout_tables(const Rules& rules, RuleTables& tables) {
  static_assert(finish::kDealerCount < 8);
  for (int dealer = 0; dealer < finish::kDealerCount; ++dealer) {
    const std::int8_t bit = byte(2 << dealer);
    tables.dealer_bit[dealer] = bit;
    for (int player = 0; player < finish::kAbsent; ++player) {
      const Winnings won = settle(rules, example_of(player), example_of(dealer));
      if (won.half_bets == 2) tables.wins[player] |= bit;
      if (won.blackjacks == 1) tables.wins_blackjack[player] |= bit;
      if (won.half_bets == -2) tables.loses[player] |= bit;
      if (won.half_bets == -1) tables.loses_half[player] |= bit;
    }
  }
  const PointScale scale(rules);
  for (int bets = 0; bets <= 2 * kMaxHands; ++bets) {
    const int points = bets * scale.blackjack();
    tables.returned[bets] = byte(bets_returned(rules, bets));
    tables.wins_above[bets] = byte(std::max(floor_div(-points, scale.half_bet()), INT8_MIN));
    tables.loses_below[bets] = byte(std::max(-floor_div(points, scale.half_bet()), INT8_MIN));
  }
}

}  // namespace

RuleTables::RuleTables(const Rules& rules)
    : max_splits(rules.max_hands - 1),
      natural_total(rules.has_naturals() ? hand_code::of(soft_total(kTwentyOne)) : -1),
      choices_against_peek(rules.surrender == Surrender::early ? choice::kSurrender : 0),
      dealer_plays_after_bust(dealer_duty(rules, example_of(finish::kBust)) ==
                              DealerDuty::whole_hand),
      dealer_checks_after_surrender(dealer_duty(rules, example_of(finish::kSurrendered)) ==
                                    DealerDuty::second_card) {
  fill_card_tables(rules, *this);
  fill_hand_tables(rules, *this);
  fill_payout_tables(rules, *this);
  for (const Row row : kRows) {
    const Actions allowed = allowed_actions(rules, row.opening_hand(), 1);
    for (int code = 0; code < kCodes; ++code) {
      choices[row.index()][code] = choices_of(
          allowed, [&](Actions left) { return interpret(rules, static_cast<Code>(code), left); });
    }
  }
}

ChartTables::ChartTables(const RuleTables& rules, const Chart& chart) {
  const auto choices_at = [&](Row row, Card upcard) {
    return rules.choices[row.index()][static_cast<int>(chart.at(row, upcard))];
  };
  bool options = false;
  bool sees_upcard = false;
  for (const Row row : kRows) {
    if (row.is_pair() && rules.max_splits == 0) continue;
    const int code = table_row(row);
    const Row as_total = Row::of_total(row.total());
    for (const Card upcard : kCards) {
      const int at = pips(upcard);
      const int chosen = choices_at(row, upcard);
      set_choices(rules, row, upcard, chosen);
      options |= chosen > choice::kHit || chosen != choices_at(as_total, upcard);
      sees_upcard |= chosen != choices_at(row, Card::ace);
      if (row.is_pair() || chosen == 0) continue;
      for (const int part : {0, 1}) hits[part][code] |= rules.upcard_bit[part][at];
    }
  }
  for (int code = 0; code < hand_code::kTotals; ++code) {
    for (HandTable& table : hits) table[code] = table[rules.folded[code]];
  }
  for (int code = 0; code < hand_code::kCount; ++code) {
    blind[code] = hits[0][code] != 0 ? rules.folded[code] : rules.player_finish[code];
  }
  if (sees_upcard) kind = StepKind::by_upcard;
  if (options) kind = StepKind::casino;
}

void ChartTables::set_choices(const RuleTables& rules, Row row, Card upcard, int chosen) {
  const int half = static_cast<std::uint8_t>(rules.half[pips(upcard)]);
  std::int8_t& cell =
      choices[static_cast<std::uint8_t>(rules.column[pips(upcard)]) + table_row(row)];
  cell = byte((cell & ~half) | (chosen & half));
}

JobTables::JobTables(const Job& job)
    : rules(job.rules), kind(job.rules.has_hole_card() ? StepKind::blind : StepKind::no_hole_card) {
  charts.reserve(job.candidates.size());
  for (const Chart& chart : job.candidates)
    kind = std::max(kind, charts.emplace_back(rules, chart).kind);
}

}  // namespace pitboss
