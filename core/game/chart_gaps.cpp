#include "core/game/chart_gaps.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "core/input_error.hpp"

namespace pitboss {
namespace {

enum class Fill : std::uint8_t { hit, stand, as_total, unused, unknown };

bool same_kind(Row a, Row b) {
  return a.is_pair() == b.is_pair() && (a.is_pair() || a.total().soft == b.total().soft);
}

// Against how many upcards a row stands when it may only hit or stand.
int stands(const Chart& chart, Row row) {
  return static_cast<int>(std::ranges::count_if(kCards, [&](Card upcard) {
    return interpret({}, chart.at(row, upcard), {Action::stand, Action::hit}) == Action::stand;
  }));
}

// No card can bust these totals, and doubling them is barred or a rarity.
bool plainly_hits(const Rules& rules, Total total) {
  if (total.soft) return total.value == 12;
  return total.value <= 8 || (total.value <= 11 && !may_double_on(rules, total));
}

Fill fill_for(Row row, const Chart& chart, RowSet given, const Rules& rules) {
  if (row.total().value == kTwentyOne) return Fill::unused;
  if (row.is_pair()) {
    if (rules.max_hands == 1) return Fill::unused;
    const bool never_split = row.pair_card() == Card::five || row.pair_card() == Card::ten;
    return never_split ? Fill::as_total : Fill::unknown;
  }

  std::vector<Row> kin;
  for (const Row other : kRows) {
    if (given[other.index()] && same_kind(row, other)) kin.push_back(other);
  }
  if (kin.empty()) return Fill::unknown;
  if (row.index() > kin.back().index() && stands(chart, kin.back()) == kRanks) return Fill::stand;
  if (row.index() < kin.front().index() && plainly_hits(rules, row.total())) {
    // A chart that stands where no card can bust it may mean to stand lower down too.
    const bool timid = kin.front().total() != hard_total(12) && stands(chart, kin.front()) > 0;
    if (!timid) return Fill::hit;
  }
  return Fill::unknown;
}

// "H4 to H7, S12".
std::string name_ranges(const std::vector<Row>& rows) {
  std::vector<std::string> ranges;
  for (auto first = rows.begin(); first != rows.end();) {
    auto last = std::adjacent_find(first, rows.end(), [](Row a, Row b) {
      return b.index() != a.index() + 1 || !same_kind(a, b);
    });
    if (last == rows.end()) --last;
    ranges.push_back(first == last ? name(*first) : name(*first) + " to " + name(*last));
    first = last + 1;
  }
  return fmt::format("{}", fmt::join(ranges, ", "));
}

}  // namespace

std::vector<std::string> fill_gaps(Chart& chart, RowSet given, const Rules& rules,
                                   const std::string& source) {
  std::map<Fill, std::vector<Row>> gaps;
  for (const Row row : kRows) {
    if (given[row.index()]) continue;
    const Fill fill = fill_for(row, chart, given, rules);
    gaps[fill].push_back(row);
    for (const Card upcard : kCards) {
      const Code of_total = fill == Fill::hit ? Code::hit : Code::stand;
      // Pairs come last in kRows, so their totals are complete by now.
      chart.at(row, upcard) =
          row.is_pair() ? chart.at(Row::of_total(row.total()), upcard) : of_total;
    }
  }
  if (gaps.contains(Fill::unknown)) {
    throw InputError(fmt::format("{}: no row for {}, where these rules leave a choice; add {}",
                                 source, name_ranges(gaps[Fill::unknown]),
                                 gaps[Fill::unknown].size() == 1 ? "that row" : "those rows"));
  }

  std::vector<std::string> notes;
  for (const auto& [fill, how] :
       {std::pair{Fill::hit, "as hit"}, std::pair{Fill::stand, "as stand"},
        std::pair{Fill::as_total, "from the hard totals, never splitting"}}) {
    if (!gaps.contains(fill)) continue;
    notes.push_back(fmt::format("Filled in {} {}.", name_ranges(gaps[fill]), how));
  }
  return notes;
}

}  // namespace pitboss
