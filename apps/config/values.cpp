#include "apps/config/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string.hpp>
#include <cctype>
#include <charconv>
#include <numeric>
#include <utility>

#include "core/input_error.hpp"
#include "core/stats/tally.hpp"
#include "core/text/lines.hpp"

namespace pitboss {
namespace {

// A number exactly as written, so that 0.29 of 100 cards is 29.
struct Fraction {
  Int128 numerator = 0;
  Int128 denominator = 1;

  bool whole() const { return numerator % denominator == 0; }
};

constexpr Int128 kLargest = Int128{1} << 100;

// Removes a suffix such as "M", "%" or "e6", and gives its power of ten.
std::optional<int> take_exponent(std::string_view& text) {
  constexpr std::array<std::pair<char, int>, 6> kSuffixes = {
      {{'%', -2}, {'k', 3}, {'m', 6}, {'g', 9}, {'b', 9}, {'t', 12}}};
  for (const auto& [suffix, power] : kSuffixes) {
    if (!text.ends_with(suffix)) continue;
    text = text.substr(0, text.find_last_not_of(' ', text.size() - 2) + 1);
    return power;
  }
  const std::size_t e = text.find('e');
  if (e == std::string_view::npos) return 0;
  std::string_view digits = text.substr(e + 1);
  if (digits.starts_with('+')) digits.remove_prefix(1);
  text = text.substr(0, e);
  std::int8_t power = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), power);
  return error == std::errc() && end == digits.end() ? std::optional<int>(power) : std::nullopt;
}

std::optional<Fraction> parse_fraction(std::string_view typed) {
  const std::string lower = boost::to_lower_copy(boost::trim_copy(std::string(typed)));
  std::string_view text = lower;
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  std::optional<int> power = take_exponent(text);
  if (!power || text.find_first_of("0123456789") == std::string_view::npos) return std::nullopt;

  Fraction number;
  bool after_point = false;
  for (const char letter : text) {
    if (letter == '_') continue;
    if (letter == '.' && !std::exchange(after_point, true)) continue;
    if (letter < '0' || letter > '9' || number.numerator > kLargest) return std::nullopt;
    number.numerator = number.numerator * 10 + (letter - '0');
    if (after_point) --*power;
  }
  Int128& scaled = *power < 0 ? number.denominator : number.numerator;
  for (int times = std::abs(*power); times > 0; --times) {
    if (scaled > kLargest) return std::nullopt;
    scaled *= 10;
  }
  if (negative) number.numerator = -number.numerator;
  return number;
}

std::optional<std::pair<int, int>> parse_range(const std::string& part) {
  const std::string text = boost::replace_first_copy(part, "..", "-");
  const std::size_t dash = text.find('-');
  const auto low = parse_count(text.substr(0, dash), kLowestThreshold, kTwentyOne);
  const auto high = parse_count(text.substr(dash + 1), kLowestThreshold, kTwentyOne);
  if (!low || !high) return std::nullopt;
  if (*low > *high) {
    throw InputError(
        fmt::format("the range {} is empty; write {}..{}", excerpt(part), *high, *low));
  }
  return std::pair(*low, *high);
}

}  // namespace

std::optional<std::uint64_t> parse_count(std::string_view text, std::uint64_t least,
                                         std::uint64_t most) {
  const std::optional<Fraction> number = parse_fraction(text);
  if (!number || !number->whole() || text.ends_with('%')) return std::nullopt;
  const Int128 count = number->numerator / number->denominator;
  if (count < least || count > most) return std::nullopt;
  return static_cast<std::uint64_t>(count);
}

std::optional<double> parse_real(std::string_view text, double least, double most) {
  const std::optional<Fraction> number = parse_fraction(text);
  if (!number) return std::nullopt;
  const double real =
      static_cast<double>(number->numerator) / static_cast<double>(number->denominator);
  return real >= least && real <= most ? std::optional(real) : std::nullopt;
}

std::optional<Ratio> parse_ratio(std::string_view text, int most) {
  std::string terms = boost::ireplace_first_copy(std::string(text), "to", ":");
  boost::replace_first(terms, "/", ":");
  const std::size_t colon = terms.find(':');
  const auto top = parse_fraction(terms.substr(0, colon));
  const auto bottom = parse_fraction(colon == std::string::npos ? "1" : terms.substr(colon + 1));
  const auto modest = [](const std::optional<Fraction>& term) {
    return term && term->numerator > 0 && std::max(term->numerator, term->denominator) <= INT32_MAX;
  };
  if (!modest(top) || !modest(bottom)) return std::nullopt;
  const auto numerator = static_cast<std::int64_t>(top->numerator * bottom->denominator);
  const auto denominator = static_cast<std::int64_t>(top->denominator * bottom->numerator);
  const std::int64_t common = std::gcd(numerator, denominator);
  if (std::max(numerator, denominator) / common > most) return std::nullopt;
  return Ratio{static_cast<int>(numerator / common), static_cast<int>(denominator / common)};
}

std::optional<TotalRange> parse_totals(std::string_view text) {
  const std::vector<std::string> parts = split_trimmed(text, ',');
  if (parts.size() != 1 && parts.size() != kRanks) return std::nullopt;
  TotalRange totals{.low = {}, .high = {}, .by_upcard = parts.size() == kRanks};
  for (int column = 0; column < kRanks; ++column) {
    const auto range = parse_range(parts[totals.by_upcard ? column : 0]);
    if (!range) return std::nullopt;
    totals.low[column] = range->first;
    totals.high[column] = range->second;
  }
  return totals;
}

std::vector<Card> parse_cards(const std::string& text, std::string_view flag) {
  constexpr std::size_t kMostCards = 50'000;
  std::vector<std::string> words;
  boost::split(words, text,
               [](unsigned char letter) { return letter == ',' || std::isspace(letter) != 0; });
  std::vector<Card> cards;
  for (const std::string& word : words) {
    if (word.empty()) continue;
    const std::string upper = boost::to_upper_copy(word);
    const bool is_ten = upper == "T" || upper == "J" || upper == "Q" || upper == "K";
    const auto* card =
        std::ranges::find(kCards, is_ten ? "10" : upper, [](Card c) { return name(c); });
    if (card == kCards.end()) {
      throw InputError(
          fmt::format("{}: '{}' is no card; write 2 to 10, T, J, Q, K or A, with spaces between",
                      flag, excerpt(word)));
    }
    cards.push_back(*card);
  }
  if (cards.empty()) {
    throw InputError(fmt::format(R"({}: no cards; write some such as "10 6")", flag));
  }
  if (cards.size() > kMostCards) {
    throw InputError(fmt::format("{}: {} cards are past the limit of {}; give fewer", flag,
                                 cards.size(), kMostCards));
  }
  return cards;
}

std::vector<std::string> split_trimmed(std::string_view text, char separator) {
  std::vector<std::string> parts;
  boost::split(parts, text, [separator](char letter) { return letter == separator; });
  for (std::string& part : parts) boost::trim(part);
  return parts;
}

std::vector<std::string> split_alternatives(std::string_view text, std::size_t most) {
  std::vector<std::string> parts = split_trimmed(text, '|');
  if (parts.size() <= most) return parts;
  throw InputError(
      fmt::format("{} alternatives are past the limit of {}; give fewer, or split the sweep",
                  parts.size(), most));
}

}  // namespace pitboss
