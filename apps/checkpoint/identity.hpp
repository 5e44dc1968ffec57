// What must be the same for a run to go on from a checkpoint.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "apps/config/config.hpp"
#include "search/checkpoint.hpp"

namespace pitboss {

// Every key that can change a result, with input files known by their contents. Requires that they
// have been read.
Identity identity_of(std::string_view command, const Config& config);

// A phrase for each fact that differs, but for `exempt`: "run.seed is 2, but was 1".
std::vector<std::string> differences(const Identity& saved, const Identity& now,
                                     std::string_view exempt);

}  // namespace pitboss
