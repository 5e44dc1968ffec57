#include "apps/output/histogram.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "apps/output/numbers.hpp"
#include "apps/output/table.hpp"

namespace pitboss {
namespace {

// Steps are half bets, so these are widths of a half, 1, 2, 5, 10, 20, 50... bets.
std::int64_t round_width(std::int64_t span) {
  constexpr int kMostBins = 20;
  for (std::int64_t power = 1;; power *= 10) {
    for (const int factor : {1, 2, 4}) {
      if (factor * power * kMostBins > span) return factor * power;
    }
  }
}

}  // namespace

std::vector<Bin> score_bins(const Histogram& scores, double step) {
  constexpr double kTail = 0.001;
  const std::int64_t low = scores.quantile(kTail);
  const std::int64_t high = scores.quantile(1 - kTail);
  const std::int64_t width = round_width(high - low);
  const auto bin_start = [width](std::int64_t score) { return floor_div(score, width) * width; };

  std::vector<Bin> bins;
  for (std::int64_t start = bin_start(low); start <= high; start += width) {
    const std::int64_t from = start <= low ? bin_start(scores.lowest()) : start;
    const std::int64_t to = width + (start + width > high ? bin_start(scores.highest()) : start);
    bins.push_back(
        {static_cast<double>(from) * step, static_cast<double>(to) * step, scores.count(from, to)});
  }
  return bins;
}

std::vector<Bin> bins_in(const Json& histogram) {
  std::vector<Bin> bins;
  for (const Json& bin : histogram)
    bins.push_back({bin.at("from"), bin.at("to"), bin.at("sessions")});
  if (std::ranges::all_of(bins, [](const Bin& bin) { return bin.sessions == 0; })) {
    throw std::invalid_argument("the histogram is empty");
  }
  return bins;
}

std::string histogram_text(const std::vector<Bin>& bins) {
  constexpr double kLongestBar = 50;
  double all = 0;
  for (const Bin& bin : bins) all += static_cast<double>(bin.sessions);
  const auto most = static_cast<double>(std::ranges::max(bins, {}, &Bin::sessions).sessions);

  Table table("rrrl");
  table.add({"From", "Below", "Sessions"});
  for (const Bin& bin : bins) {
    const auto sessions = static_cast<double>(bin.sessions);
    table.add({dollars(bin.from), dollars(bin.to), percent(sessions / all, 1),
               std::string(std::lround(kLongestBar * sessions / most), '#')});
  }
  return table.text();
}

}  // namespace pitboss
