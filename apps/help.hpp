#pragma once

#include <string>
#include <string_view>

#include "apps/commands/commands.hpp"

namespace pitboss {

struct Key;

inline constexpr std::string_view kPurpose =
    "finds the best blackjack strategies, and says how sure it is";

inline constexpr std::string_view kAlternatives =
    "In a sweep, any rules or session key takes several values with | between them.";

// What it sets, the values that it takes, and its default.
std::string meaning(const Key& key);
// "pitboss report RESULT.json [OPTION]...".
std::string usage(const Command& command);

// For one command, or with null for the whole program.
std::string help_text(const Command* command);

std::string version_text();

}  // namespace pitboss
