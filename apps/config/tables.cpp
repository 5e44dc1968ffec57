#include "apps/config/tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "apps/config/values.hpp"
#include "core/input_error.hpp"

namespace pitboss {
namespace {

// A rule that means something only if another allows it.
struct Dependency {
  const char* key;
  const char* on;
  const char* needs;
  bool (*met)(const Rules&);
};
constexpr std::array<Dependency, 6> kDependencies = {{
    {"rules.penetration", "rules.shuffle", "cut-card",
     [](const Rules& rules) { return rules.shuffle == Shuffle::cut_card; }},
    {"rules.penetration", "rules.decks", "a number",
     [](const Rules& rules) { return !rules.infinite(); }},
    {"rules.double-after-split", "rules.double", "any, 9-11 or 10-11",
     [](const Rules& rules) { return rules.doubling != Doubling::none; }},
    {"rules.double-after-split", "rules.max-hands", "2 or more",
     [](const Rules& rules) { return rules.max_hands >= 2; }},
    {"rules.hit-split-aces", "rules.max-hands", "2 or more",
     [](const Rules& rules) { return rules.max_hands >= 2; }},
    {"rules.resplit-aces", "rules.max-hands", "3 or more",
     [](const Rules& rules) { return rules.max_hands >= 3; }},
}};

// Every choice of alternatives, whether or not its rules have an effect.
std::vector<Config> combinations(const Config& config) {
  std::vector<Config> tables = {config};
  tables.front().alternatives.clear();
  for (const Key& key : keys()) {
    const auto values = config.alternatives.find(key.name);
    if (values == config.alternatives.end()) continue;
    std::vector<Config> more;
    for (const Config& table : tables) {
      for (const std::string& value : values->second) {
        key.set(more.emplace_back(table), {.key = values->first, .value = value});
      }
    }
    tables = std::move(more);
  }
  return tables;
}

bool has_effect(std::string_view key, const Config& table) {
  return std::ranges::all_of(kDependencies, [&](const Dependency& dependency) {
    return dependency.key != key || dependency.met(table.experiment.rules);
  });
}

void check_size(const Config& config) {
  double tables = 1;
  std::vector<std::string> names;
  for (const auto& [key, values] : config.alternatives) {
    tables *= static_cast<double>(values.size());
    names.push_back(key);
  }
  if (tables > kMaxTables) {
    throw InputError(
        fmt::format("the alternatives of {} make {:g} tables, past the limit of {}; "
                    "give fewer, or split the sweep",
                    fmt::join(names, ", "), tables, kMaxTables));
  }
  // Each table is a copy of the config.
  constexpr int kMostMiB = 256;
  double bytes = 0;
  for (const auto& [key, setting] : config.given)
    bytes += static_cast<double>(setting.value.size());
  if (tables * bytes <= kMostMiB << 20) return;
  throw InputError(
      fmt::format("{:g} tables times {:g} bytes of settings are past the limit of {} MiB; give "
                  "fewer alternatives, or split the sweep",
                  tables, bytes, kMostMiB));
}

// A rule that is asked for and could have no effect at any table is a contradiction, unless the
// rule that switches it off is the more deliberate: a flag, against the file's setting.
void check_dependencies(Config& config) {
  const std::vector<Config> tables = combinations(config);
  for (const Dependency& dependency : kDependencies) {
    const Key& key = *find_key(dependency.key);
    const auto met = [&](const Config& table) { return dependency.met(table.experiment.rules); };
    const Json value = key.echo(config);
    if (std::ranges::any_of(tables, met) || !config.given.contains(dependency.key) ||
        value == false) {
      continue;
    }
    const Setting& setting = config.given.at(dependency.key);
    const auto other = config.given.find(dependency.on);
    const bool other_given = other != config.given.end();
    // Side by side, "yes" contradicts the other rule, but a depth beside "no cut card" is only
    // unused.
    const bool overruled =
        other_given && (other->second.is_flag() == setting.is_flag() ? !key.echo({}).is_boolean()
                                                                     : other->second.is_flag());
    if (!overruled) {
      setting.refuse(fmt::format(
          "has no effect with {}; set {} to {}, or leave out {}",
          other_given ? other->second.describe() : fmt::format("the default {}", dependency.on),
          dependency.on, dependency.needs, dependency.key));
    }
    key.reset(config);
    config.given.erase(dependency.key);
  }
}

}  // namespace

Key varying(Key key) {
  const Key plain = key;
  const std::string name(key.name);
  key.set = [=](Config& config, Setting setting) {
    std::vector<std::string> values;
    std::vector<std::string> parts;
    try {
      parts = split_alternatives(setting.value, kMaxTables);
    } catch (const InputError& error) {
      setting.refuse(error.what());
    }
    for (const std::string& part : parts) {
      setting.value = part;
      plain.set(config, setting);
      const std::string value = plain_text(plain.echo(config));
      if (std::ranges::count(values, value) == 0) values.push_back(value);
    }
    config.alternatives.erase(name);
    if (values.size() > 1) config.alternatives[name] = values;
  };
  key.reset = [=](Config& config) {
    plain.reset(config);
    config.alternatives.erase(name);
  };
  key.echo = [=](const Config& config) {
    const auto values = config.alternatives.find(name);
    if (values == config.alternatives.end()) return plain.echo(config);
    return Json(fmt::format("{}", fmt::join(values->second, "|")));
  };
  return key;
}

void check_tables(Config& config) {
  check_size(config);
  check_dependencies(config);
}

void refuse_several_tables(const Config& config) {
  if (config.alternatives.empty()) return;
  config.refuse(config.alternatives.begin()->first,
                "gives several tables; give one value, or use sweep");
}

std::vector<Config> tables_of(const Config& config) {
  check_size(config);
  std::vector<Config> tables;
  for (Config& table : combinations(config)) {
    for (const Dependency& dependency : kDependencies) {
      if (!has_effect(dependency.key, table)) find_key(dependency.key)->reset(table);
    }
    const auto same = [&ours = table.experiment](const Config& earlier) {
      const Experiment& theirs = earlier.experiment;
      return theirs.rules == ours.rules && theirs.games == ours.games && theirs.bet == ours.bet;
    };
    if (std::ranges::none_of(tables, same)) tables.push_back(std::move(table));
  }
  return tables;
}

Json table_json(const Config& config, const Config& table) {
  Json values = Json::object();
  for (const Key& key : keys()) {
    if (!config.alternatives.contains(key.name)) continue;
    const Json value = key.echo(table);
    values[std::string(key.name)] =
        value.is_boolean() || has_effect(key.name, table) ? value : Json();
  }
  return values;
}

}  // namespace pitboss
