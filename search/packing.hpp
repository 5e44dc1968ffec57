// Tallies as few bytes, for checkpoints, for messages and for keeping many. Checkpoints of every
// release are in this form, so it must not change.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/stats/tally.hpp"

namespace pitboss {

std::string pack(std::span<const Tally> tallies);

// Adds each packed tally to its counterpart. No bytes stand for empty tallies. Throws
// std::invalid_argument unless the bytes are that many tallies.
void add_packed(std::string_view bytes, std::span<Tally> tallies);

}  // namespace pitboss
