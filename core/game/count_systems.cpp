#include "core/game/count_systems.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string.hpp>
#include <cctype>
#include <cmath>
#include <vector>

#include "core/input_error.hpp"
#include "core/text/fields.hpp"
#include "core/text/lines.hpp"

namespace pitboss {
namespace {

// "Hi-Opt II" and "hiopt2" come out alike.
std::string bare_name(std::string_view text) {
  std::string name = boost::to_lower_copy(std::string(text));
  std::erase_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; });
  boost::replace_last(name, "ii", "2");
  if (name.ends_with('i')) name.back() = '1';
  return name == "halves" ? "wonghalves" : name;
}

Tags parse_tags(const std::vector<std::string>& fields) {
  if (fields.size() != kRanks) {
    throw InputError(fmt::format("{} tags; give ten, for 2 to 10 and then A, such as {}",
                                 fields.size(), tags_text(kHiLo)));
  }
  Tags tags{};
  for (const Card card : kCards) {
    const std::string& field = fields[column(card)];
    const double halves = parse_number(field).value_or(NAN) * kHalves;
    if (halves != std::round(halves) || std::abs(halves) > kHalves * kMaxTag) {
      throw InputError(
          fmt::format("the tag for {0} is '{1}'; write a whole or half number from -{2} to {2}",
                      name(card), excerpt(field), kMaxTag));
    }
    tags[column(card)] = static_cast<std::int8_t>(halves);
  }
  if (tags == Tags{}) throw InputError("every tag is zero; write none to play without a count");
  return tags;
}

}  // namespace

std::string tags_text(const Tags& tags) {
  std::array<double, kRanks> points{};
  std::ranges::transform(tags, points.begin(), [](double halves) { return halves / kHalves; });
  return fmt::format("{:g}", fmt::join(points, ","));
}

std::string system_name(const Tags& tags) {
  if (tags == Tags{}) return "none";
  const auto* known = std::ranges::find(kKnownSystems, tags, &KnownSystem::tags);
  return known == kKnownSystems.end() ? tags_text(tags) : std::string(known->name);
}

Tags parse_system(std::string_view text) {
  const std::vector<std::string> fields = split_fields(std::string(text), ",");
  if (fields.size() > 1) return parse_tags(fields);
  std::vector<std::string_view> names = {"none"};
  if (bare_name(text) == names.front()) return {};
  for (const KnownSystem& known : kKnownSystems) {
    if (bare_name(known.name) == bare_name(text)) return known.tags;
    names.push_back(known.name);
  }
  throw InputError(fmt::format("expected {}, or ten tags with commas for 2 to 10 and A",
                               fmt::join(names, ", ")));
}

}  // namespace pitboss
