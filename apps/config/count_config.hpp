// The [count] keys.
#pragma once

#include <filesystem>
#include <vector>

namespace pitboss {

struct CountConfig {
  std::vector<std::filesystem::path> files() const { return {}; }
};

}  // namespace pitboss
