// The files of configs/, compiled in.
#pragma once

#include <string_view>
#include <vector>

namespace pitboss {

struct Preset {
  std::string_view name;
  std::string_view text;

  // The comment on its first line.
  std::string_view summary() const { return text.substr(2, text.find('\n') - 2); }
};

const std::vector<Preset>& presets();

}  // namespace pitboss
