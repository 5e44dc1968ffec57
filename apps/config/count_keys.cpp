#include "apps/config/key_maker.hpp"
#include "core/game/count_systems.hpp"
#include "core/text/fields.hpp"

namespace pitboss::value_types {
namespace {

Type<Tags> counting_system() {
  std::string names = "none";
  for (const KnownSystem& known : kKnownSystems) names.append(", ").append(known.name);
  return {names + ", or ten tags for 2 to 10 and A",
          [](const Setting& setting) { return parse_system(setting.value); },
          [](const Tags& tags) { return Json(system_name(tags)); }};
}

Type<Ramp> ramp() {
  return {"flat, count:units pairs such as 2:2,3:4,4:8",
          [](const Setting& setting) { return parse_ramp(setting.value); },
          [](const Ramp& steps) { return Json(ramp_text(steps)); }};
}

Type<int> signed_count() {
  return {fmt::format("a whole number from -{0} to {0}", kMaxStart),
          [](const Setting& setting) { return parse_whole(setting.value, -kMaxStart, kMaxStart); }};
}

Type<IndicesSource> indices_source() {
  return {"none, illustrious-18, or a CSV file",
          [](const Setting& setting) -> std::optional<IndicesSource> {
            if (setting.value.empty() || setting.value.find('|') != std::string::npos) return {};
            for (const char* name : {"none", "illustrious-18"}) {
              if (boost::iequals(setting.value, name)) return IndicesSource{name};
            }
            return IndicesSource{setting.value, setting.folder / setting.value};
          },
          [](const IndicesSource& source) {
            return Json(source.path.empty() ? source.name : source.path.string());
          }};
}

}  // namespace

// clang-format off
std::vector<Key> count_keys() {
  return {
    key("count.system", "the tags to count", FIELD(count.systems),
        alternatives(counting_system(), kMostCounts)),
    key("count.rounding", "how the true count becomes whole", FIELD(count.rounding),
        one_of<Rounding>({kRoundingNames.begin(), kRoundingNames.end()})),
    key("count.decks-left", "how closely the unseen cards are judged", FIELD(count.decks_left),
        one_of<DecksLeft>({kDecksLeftNames.begin(), kDecksLeftNames.end()})),
    key("count.start", "an unbalanced system's count at the shuffle", FIELD(count.start),
        or_word(signed_count(), "auto", std::optional<int>())),
    key("count.ramp", "the units to bet from each count up", FIELD(count.ramps),
        alternatives(or_word(ramp(), "best", std::optional<Ramp>()), kMostCounts)),
    key("count.spread", "the largest bet of the best ramp, in units", FIELD(count.spread),
        count(1, kMaxUnits)),
    key("count.sit-out-below", "bet nothing below this count", FIELD(count.sit_out_below),
        or_word(signed_count(), "none", std::optional<int>())),
    key("count.indices", "plays that change with the count", FIELD(count.indices),
        indices_source()),
    key("count.bankroll", "money for the risk of ruin, by default 1,000 bets",
        FIELD(count.bankroll), or_word(bankroll(), "auto", std::optional<double>())),
    key("count.risk", "the risk of ruin to find a bankroll for", FIELD(count.risk),
        real(1e-9, 0.999)),
  };
}
// clang-format on

}  // namespace pitboss::value_types
