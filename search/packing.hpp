// Tallies as few bytes, for checkpoints, for messages and for keeping many. Checkpoints of every
// release are in this form, so it must not change.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/stats/tally.hpp"

namespace pitboss {

std::string pack(std::span<const Tally> tallies);

// Adds each packed tally to its counterpart. No bytes stand for empty tallies. Throws
// std::invalid_argument unless the bytes are that many tallies.
void add_packed(std::string_view bytes, std::span<Tally> tallies);
// For bytes from a file: it also throws for sums that no play could give.
std::vector<Tally> unpack_checked(std::string_view bytes, std::size_t tallies);

}  // namespace pitboss
