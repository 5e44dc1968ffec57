#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace pitboss {

// Keeps fields in the order that they were added.
using Json = nlohmann::ordered_json;

// A value as a config or a table would hold it: text without quotes, and lists with commas.
std::string plain_text(const Json& value);
// The same, but as a person would set a key: "yes", and "2" for 2.0.
std::string setting_text(const Json& value);

}  // namespace pitboss
