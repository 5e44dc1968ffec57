// What it takes to get a result again.
#pragma once

#include <string>
#include <vector>

#include "apps/report/findings.hpp"

namespace pitboss {

// A shell command that needs no config file. Each part is a word, or a flag with its value.
std::vector<std::string> command_to_reproduce(const Findings& findings);

// Each section of the config, as an INI file has it.
std::vector<std::string> config_sections(const Findings& findings);

}  // namespace pitboss
