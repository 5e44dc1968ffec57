#include "search/space.hpp"

#include <algorithm>

namespace pitboss {
namespace {

// Counts like an odometer. False after the last.
bool advance(const TotalRange& range, TotalByUpcard& totals) {
  if (totals == range.high) return false;
  if (!range.by_upcard) {
    totals = for_every_upcard(totals.front() + 1);
    return true;
  }
  int column = kRanks - 1;
  for (; totals[column] == range.high[column]; --column) totals[column] = range.low[column];
  ++totals[column];
  return true;
}

std::vector<TotalByUpcard> list(const TotalRanges& ranges) {
  std::vector<TotalByUpcard> all;
  for (const TotalRange& range : ranges) {
    TotalByUpcard totals = range.low;
    do {
      all.push_back(totals);
    } while (advance(range, totals));
  }
  std::ranges::sort(all);
  all.erase(std::unique(all.begin(), all.end()), all.end());
  return all;
}

}  // namespace

double TotalRange::size() const {
  double product = 1;
  for (int column = 0; column < (by_upcard ? kRanks : 1); ++column) {
    product *= high[column] - low[column] + 1;
  }
  return product;
}

double size(const TotalRanges& ranges) {
  double sum = 0;
  for (const TotalRange& range : ranges) sum += range.size();
  return sum;
}

Space Space::listing(std::vector<Strategy> strategies) {
  Space space;
  space.singles_ = std::move(strategies);
  return space;
}

void Space::add_pairs(const TotalRanges& hard, const TotalRanges& soft) {
  if (hard.empty() || soft.empty()) return;
  make_room(pitboss::size(hard) * pitboss::size(soft));
  const std::vector<TotalByUpcard> soft_totals = list(soft);
  for (const TotalByUpcard& on_hard : list(hard)) {
    for (const TotalByUpcard& on_soft : soft_totals) thresholds_.push_back({on_hard, on_soft});
  }
}

void Space::add_single(const TotalRanges& totals) {
  make_room(pitboss::size(totals));
  for (const TotalByUpcard& total : list(totals)) thresholds_.push_back({total, total});
}

void Space::count_with(const std::vector<Strategy>& counting) {
  for (const Strategy& strategy : counting) counters_.push_back(strategy.counter);
}

Strategy Space::operator[](std::size_t candidate) const {
  const std::size_t number = candidate % strategies();
  Strategy strategy = number < thresholds_.size() ? Strategy(thresholds_[number])
                                                  : singles_[number - thresholds_.size()];
  if (!counters_.empty()) strategy.counter = counters_.at(candidate / strategies());
  return strategy;
}

void Space::make_room(double candidates) {
  const double all = static_cast<double>(size()) + candidates;
  if (all > kMaxCandidates) throw TooLarge(all);
  thresholds_.reserve(static_cast<std::size_t>(all));
}

}  // namespace pitboss
