#include "apps/config/setting.hpp"

#include <fmt/format.h>

#include "core/input_error.hpp"
#include "core/text/lines.hpp"

namespace pitboss {

std::string Setting::describe() const {
  return is_flag() ? fmt::format("--{} {}", key, excerpt(value))
                   : fmt::format("{}: {} = {}", place, key, excerpt(value));
}

void Setting::refuse(const std::string& cause) const {
  throw InputError(fmt::format("{}: {}", describe(), cause));
}

}  // namespace pitboss
