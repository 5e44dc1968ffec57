#include "apps/output/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace pitboss {

int decimals_for(double uncertainty) {
  if (!std::isnormal(uncertainty)) return 2;
  return std::clamp(1 - static_cast<int>(std::floor(std::log10(std::abs(uncertainty)))), 2, 12);
}

std::string fixed(double value, int decimals) {
  return std::isfinite(value) ? fmt::format("{:.{}f}", value, decimals) : "n/a";
}

std::string dollars(double money, int decimals) {
  if (!std::isfinite(money)) return fixed(money, decimals);
  return (money < 0 ? "-$" : "$") + fixed(std::abs(money), decimals);
}

std::string dollars(double money) {
  for (const int decimals : {0, 2, 3, 4, 5, 6, 7}) {
    const double scaled = money * std::pow(10, decimals);
    if (std::abs(scaled - std::round(scaled)) <= 1e-12 * std::abs(scaled))
      return dollars(money, decimals);
  }
  return dollars(money, decimals_for(std::abs(money) / 100));
}

std::string signed_dollars(double money) { return (money > 0 ? "+" : "") + dollars(money); }

std::string percent(double share, int decimals) {
  return fixed(100 * share, decimals) + (std::isfinite(share) ? "%" : "");
}

std::string signed_percent(double share, int decimals) {
  return (share > 0 ? "+" : "") + percent(share, decimals);
}

std::string grouped(std::uint64_t count) { return fmt::format("{}", fmt::group_digits(count)); }

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

std::string rough(double count) {
  constexpr std::array kNames = {"million", "billion", "trillion"};
  if (count < 1e6) return grouped(std::llround(count));
  double unit = 1e6;
  for (const char* name : kNames) {
    if (count < 999.5 * unit) return fmt::format("{:.3g} {}", count / unit, name);
    unit *= 1000;
  }
  return fmt::format("{:.3g}", count);
}

std::string duration(double seconds) {
  if (seconds < 60) return fixed(seconds, seconds < 10 ? 2 : 0) + " s";
  const double hours = seconds / 3600;
  if (hours >= 48) return rough(hours / 24) + " days";
  const auto whole = std::llround(hours < 1 ? seconds : seconds / 60);
  return hours < 1 ? fmt::format("{} min {} s", whole / 60, whole % 60)
                   : fmt::format("{} h {} min", whole / 60, whole % 60);
}

}  // namespace pitboss
