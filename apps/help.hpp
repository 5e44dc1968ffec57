#pragma once

#include <string>

#include "apps/commands/commands.hpp"

namespace pitboss {

// For one command, or with null for the whole program.
std::string help_text(const Command* command);

std::string version_text();

}  // namespace pitboss
