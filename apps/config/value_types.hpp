// The kinds of value that keys take: how each is read, described and echoed.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <cmath>
#include <functional>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "apps/config/config.hpp"
#include "apps/config/values.hpp"
#include "apps/output/json_fwd.hpp"

namespace pitboss::value_types {

template <class T>
struct Type {
  std::string expects;
  std::function<std::optional<T>(const Setting&)> parse;
  std::function<Json(const T&)> echo = [](const T& value) { return Json(value); };
};

// The names are in the order of the enum.
template <class Enum>
Type<Enum> one_of(const std::vector<std::string_view>& names) {
  return {fmt::format("{}", fmt::join(names, ", ")),
          [names](const Setting& setting) -> std::optional<Enum> {
            const auto found = std::ranges::find(names, boost::to_lower_copy(setting.value));
            if (found == names.end()) return std::nullopt;
            return static_cast<Enum>(found - names.begin());
          },
          [names](Enum value) { return Json(names.at(static_cast<std::size_t>(value))); }};
}

inline Type<bool> yes_or_no() {
  return {"yes, no", [](const Setting& setting) -> std::optional<bool> {
            const auto word =
                one_of<int>({"no", "yes", "false", "true", "off", "on", "0", "1"}).parse(setting);
            return word ? std::optional(*word % 2 == 1) : std::nullopt;
          }};
}

template <class Int>
Type<Int> count(Int least, Int most, const std::string& expects = "") {
  return {expects.empty() ? fmt::format("a whole number from {} to {}", least, most) : expects,
          [least, most](const Setting& setting) -> std::optional<Int> {
            return parse_count(setting.value, least, most);
          }};
}

inline Type<double> real(double least, double most) {
  return {fmt::format("a number from {:g} to {:g}", least, most),
          [least, most](const Setting& setting) { return parse_real(setting.value, least, most); }};
}

inline Type<double> money(double least, double most) {
  Type<double> type = real(least, most);
  type.parse = [least, most](const Setting& setting) {
    return parse_real(setting.value.substr(setting.value.starts_with('$') ? 1 : 0), least, most);
  };
  return type;
}

inline Type<double> bet() { return money(1e-6, 1e9); }
inline Type<double> bankroll() { return money(1e-6, 1e15); }

// Another type's values, or a word that stands for `special`.
template <class T, class Base>
Type<T> or_word(const Type<Base>& type, const std::string& word, T special) {
  return {fmt::format("{}, or {}", type.expects, word),
          [=](const Setting& setting) -> std::optional<T> {
            if (boost::iequals(setting.value, word)) return std::make_optional<T>(special);
            const std::optional<Base> value = type.parse(setting);
            return value ? std::make_optional<T>(*value) : std::nullopt;
          },
          [=](const T& value) {
            return value == special ? Json(word) : type.echo(*std::optional<Base>(value));
          }};
}

// For a key whose default depends on others.
template <class T>
Type<std::optional<T>> optional(const Type<T>& type) {
  return {type.expects,
          [type](const Setting& setting) -> std::optional<std::optional<T>> {
            const std::optional<T> value = type.parse(setting);
            return value ? std::make_optional(value) : std::nullopt;
          },
          [type](const std::optional<T>& value) { return value ? type.echo(*value) : Json(); }};
}

inline Type<Ratio> share() {
  static constexpr int kBillion = 1'000'000'000;
  return {"a share above 0 and at most 1, such as 0.75 or 75%",
          [](const Setting& setting) -> std::optional<Ratio> {
            if (const std::optional<Ratio> ratio = parse_ratio(setting.value, kBillion)) {
              return ratio->value() <= 1 ? ratio : std::nullopt;
            }
            // A script writes two thirds as 0.6666666666666666, which must not cut a card early.
            const std::optional<double> real = parse_real(setting.value, 1.0 / kBillion, 1);
            if (!real) return std::nullopt;
            return Ratio{static_cast<int>(std::ceil(*real * kBillion)), kBillion};
          },
          [](Ratio ratio) {
            // A third of a shoe is a whole number of cards, and no decimal is quite a third.
            const bool decimal = kBillion % ratio.denominator == 0;
            return decimal ? Json(ratio.value())
                           : Json(fmt::format("{}/{}", ratio.numerator, ratio.denominator));
          }};
}

inline Type<Ratio> payout() {
  return {
      fmt::format("a ratio such as 3:2 or 6:5, with terms from 1 to {}", kMaxPayoutTerm),
      [](const Setting& setting) { return parse_ratio(setting.value, kMaxPayoutTerm); },
      [](Ratio ratio) { return Json(fmt::format("{}:{}", ratio.numerator, ratio.denominator)); }};
}

// One value, or several with | between them.
template <class T>
Type<std::vector<T>> alternatives(const Type<T>& type, std::size_t most = Space::kMaxCandidates) {
  return {type.expects + "; in a sweep, several with | between them",
          [type, most](Setting setting) -> std::optional<std::vector<T>> {
            std::vector<T> values;
            for (const std::string& part : split_alternatives(setting.value, most)) {
              setting.value = part;
              const std::optional<T> value = type.parse(setting);
              if (!value) return std::nullopt;
              values.push_back(*value);
            }
            return values;
          },
          [type](const std::vector<T>& values) {
            if (values.size() <= 1) return values.empty() ? Json() : type.echo(values.front());
            std::vector<std::string> parts;
            parts.reserve(values.size());
            for (const T& value : values) parts.push_back(plain_text(type.echo(value)));
            return Json(fmt::format("{}", fmt::join(parts, "|")));
          }};
}

inline Type<TotalRange> totals(const std::string& one) {
  return {fmt::format("{}, from {} to {}, or ten with commas for upcards 2 to 10 and A", one,
                      kLowestThreshold, kTwentyOne),
          [](const Setting& setting) { return parse_totals(setting.value); },
          [](const TotalRange& range) {
            Json parts;
            for (int column = 0; column < (range.by_upcard ? kRanks : 1); ++column) {
              const int low = range.low[column];
              const int high = range.high[column];
              parts.push_back(low == high ? Json(low) : Json(fmt::format("{}..{}", low, high)));
            }
            return range.size() == 1 && !range.by_upcard ? parts.front() : Json(plain_text(parts));
          }};
}

inline Type<std::filesystem::path> file_path() {
  using Path = std::filesystem::path;
  return {"a file",
          [](const Setting& setting) -> std::optional<Path> {
            if (setting.value.empty()) return std::nullopt;
            return setting.folder / setting.value;
          },
          [](const Path& path) { return path.empty() ? Json() : Json(path.string()); }};
}

inline Type<ChartSource> chart_source() {
  return {"a CSV file, or basic",
          [](const Setting& setting) -> std::optional<ChartSource> {
            if (setting.value.empty()) return std::nullopt;
            if (boost::iequals(setting.value, "basic")) return ChartSource{"basic", {}};
            return ChartSource{setting.value, setting.folder / setting.value};
          },
          [](const ChartSource& source) {
            return Json(source.path.empty() ? source.name : source.path.string());
          }};
}

}  // namespace pitboss::value_types
