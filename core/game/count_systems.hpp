// The well-known counting systems.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "core/game/count.hpp"

namespace pitboss {

struct KnownSystem {
  std::string_view name;
  Tags tags;
};

// The tags are those listed by blackjackapprenticeship.com.
inline constexpr std::array<KnownSystem, 7> kKnownSystems = {{
    {"hi-lo", kHiLo},
    {"ko", {2, 2, 2, 2, 2, 2, 0, 0, -2, -2}},
    {"hi-opt-i", {0, 2, 2, 2, 2, 0, 0, 0, -2, 0}},
    {"hi-opt-ii", {2, 2, 4, 4, 2, 2, 0, 0, -4, 0}},
    {"omega-ii", {2, 2, 4, 4, 4, 2, 0, -2, -4, 0}},
    {"zen", {2, 2, 4, 4, 4, 2, 0, 0, -4, -2}},
    {"wong-halves", {1, 2, 2, 3, 2, 1, 0, -1, -2, -2}},
}};

// "1,1,1,1,1,0,0,0,-1,-1".
std::string tags_text(const Tags& tags);
// A known system's name, "none" for tags of zero, or else the tags.
std::string system_name(const Tags& tags);

// A name in any of its usual spellings, or ten tags with commas. Throws InputError, with the cause.
Tags parse_system(std::string_view text);

inline constexpr std::array<std::string_view, 3> kRoundingNames = {"floor", "truncate", "round"};
inline constexpr std::array<std::string_view, 3> kDecksLeftNames = {"exact", "half", "whole"};

}  // namespace pitboss
