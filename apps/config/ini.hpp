#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "apps/config/setting.hpp"

namespace pitboss {

// Throws InputError, naming `source` and the line, for a key that is unknown or given twice.
Settings parse_ini(std::string_view text, const std::string& source,
                   const std::filesystem::path& folder);

}  // namespace pitboss
