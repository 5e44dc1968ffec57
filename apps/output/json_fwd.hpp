#pragma once

#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <nlohmann/json_fwd.hpp>
#include <stdexcept>
#include <string>
#include <vector>

namespace pitboss {

template <class T, class = void>
struct JsonConversion : nlohmann::adl_serializer<T> {};

// The library would cast any number to an integer, whether or not it fits. This throws instead.
template <std::integral Int>
requires(!std::same_as<Int, bool>) struct JsonConversion<Int> : nlohmann::adl_serializer<Int> {
  template <class AnyJson>
  static void from_json(const AnyJson& value, Int& whole) {
    using Limits = std::numeric_limits<Int>;
    const auto number = value.template get<long double>();
    if (number != std::floor(number) || number < Limits::min() || number > Limits::max()) {
      throw std::out_of_range("a number is not whole, or is too large");
    }
    whole = static_cast<Int>(number);
  }
};

// Keeps fields in the order that they were added.
using Json =
    nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool, std::int64_t,
                         std::uint64_t, double, std::allocator, JsonConversion>;

// A value as a config or a table would hold it: text without quotes, and lists with commas.
std::string plain_text(const Json& value);
// The same, but as a person would set a key: "yes", and "2" for 2.0.
std::string setting_text(const Json& value);

}  // namespace pitboss
