#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace pitboss {

// Keeps fields in the order that they were added.
using Json = nlohmann::ordered_json;

// A value as a config or a table would hold it: text without quotes, and lists with commas.
std::string plain_text(const Json& value);

}  // namespace pitboss
