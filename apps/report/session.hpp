#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "apps/config/config.hpp"

namespace pitboss {

// Which session is played, and how, as a paragraph.
std::string session_plan(const Config& config, std::optional<std::uint64_t> number);

}  // namespace pitboss
