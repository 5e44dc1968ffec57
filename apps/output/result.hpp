#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

#include "apps/output/json_fwd.hpp"
#include "search/driver.hpp"

namespace pitboss {

// All that a command has found.
struct Result {
  // The entries of `results` are made one at a time, since there may be a million.
  std::size_t entries = 0;
  std::function<Json(std::size_t)> entry{};
  Effort effort{};
  std::optional<Chart> chart{};  // for --chart-out
  std::string indices{};         // for --indices-out
  // An object whose fields join the top level of the JSON.
  std::function<Json()> sections{};
};

}  // namespace pitboss
