#include "apps/config/presets.hpp"

namespace pitboss {

const std::vector<Preset>& presets() {
  static const std::vector<Preset> all = {
#include "presets.inc"
  };
  return all;
}

}  // namespace pitboss
