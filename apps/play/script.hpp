// Rounds that are given as cards and letters, as `replay` takes them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/game/transcript.hpp"

namespace pitboss {

// In the order of kActions.
inline constexpr std::string_view kActionLetters = "SHDPR";
inline constexpr char kInsuranceLetter = 'I';

// Both throw InputError unless whole rounds use up the cards, and the letters, and the shoes hold
// those cards. The first round begins a fresh shoe.
std::vector<Transcript> play_cards(const Rules& rules, const std::optional<Counter>& counter,
                                   const std::vector<Card>& cards, const Chart& chart);
std::vector<Transcript> play_cards(const Rules& rules, const std::optional<Counter>& counter,
                                   const std::vector<Card>& cards, const std::string& letters);

}  // namespace pitboss
