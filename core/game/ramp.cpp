#include "core/game/ramp.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>

#include "core/input_error.hpp"
#include "core/text/fields.hpp"
#include "core/text/lines.hpp"

namespace pitboss {
namespace {

RampStep parse_step(const std::string& text) {
  constexpr int kFarthestCount = 10'000;
  std::vector<std::string> parts = split_fields(text, ":");
  if (parts.size() != 2) parts = {"", ""};
  const std::optional<int> count = parse_whole(parts[0], -kFarthestCount, kFarthestCount);
  const std::optional<int> units = parse_whole(parts[1], 0, kMaxUnits);
  if (!count) {
    throw InputError(
        fmt::format("'{0}' is no step; write flat, best, or whole count:units pairs such as "
                    "2:2,3:4,4:8, with counts from -{1} to {1}",
                    excerpt(text), kFarthestCount));
  }
  if (!units) {
    throw InputError(
        fmt::format("in '{}', bet a whole number of units from 0 to {}; session.bet is the unit",
                    excerpt(text), kMaxUnits));
  }
  return {*count, *units};
}

}  // namespace

std::string ramp_text(const Ramp& ramp) {
  std::string text;
  for (const auto& [count, units] : ramp) {
    text += fmt::format("{}{}:{}", text.empty() ? "" : ",", count, units);
  }
  return text.empty() ? "flat" : text;
}

Ramp parse_ramp(std::string_view text) {
  Ramp ramp;
  if (boost::iequals(text, "flat") || boost::iequals(text, "none")) return ramp;
  for (const std::string& part : split_fields(std::string(text), ",")) {
    const RampStep step = parse_step(part);
    if (!ramp.empty() && step.count <= ramp.back().count) {
      throw InputError(fmt::format(
          "out of order: the count {} comes after {}; list each count once, from low to high",
          step.count, ramp.back().count));
    }
    ramp.push_back(step);
  }
  if (ramp.empty()) parse_step("");
  return ramp;
}

Bets bets_of(const Ramp& ramp, const CountLevels& levels) {
  Bets bets = kFlatBets;
  for (const auto& [count, units] : ramp) {
    std::fill(bets.begin() + levels.level_of(count), bets.end(), units);
  }
  return bets;
}

Ramp ramp_of(const Bets& bets, const CountLevels& levels) {
  Ramp ramp;
  for (int level = 0; level < CountLevels::kCount; ++level) {
    if (bets[level] != (level == 0 ? 1 : bets[level - 1])) {
      ramp.push_back({levels.count_at(level), bets[level]});
    }
  }
  return ramp;
}

}  // namespace pitboss
