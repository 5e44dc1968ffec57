// Every config key, declared once. Parsing, --help and the JSON echo all come from this table.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "apps/config/config.hpp"
#include "apps/output/json_fwd.hpp"

namespace pitboss {

struct Key {
  std::string_view name;  // "rules.decks"
  std::string_view help;
  std::string expects;                               // the values that it takes, in words
  std::function<void(Config&, const Setting&)> set;  // throws InputError
  std::function<void(Config&)> reset;
  std::function<Json(const Config&)> echo;

  bool takes_alternatives() const { return expects.find('|') != std::string::npos; }
  bool names_files() const { return expects.find("file") != std::string::npos; }
  bool changes_results() const;
  std::string_view section() const { return name.substr(0, name.find('.')); }
  std::string_view short_name() const { return name.substr(name.find('.') + 1); }
};

const std::vector<Key>& keys();
std::vector<std::string> key_names();
// Null if there is none.
const Key* find_key(std::string_view name);

}  // namespace pitboss
