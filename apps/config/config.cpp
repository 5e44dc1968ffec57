#include "apps/config/config.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/predicate.hpp>
#include <nlohmann/json.hpp>

#include "apps/config/ini.hpp"
#include "apps/config/keys.hpp"
#include "apps/config/presets.hpp"
#include "apps/files.hpp"
#include "apps/output/words.hpp"
#include "core/input_error.hpp"
#include "core/text/lines.hpp"
#include "search/workers.hpp"

namespace pitboss {
namespace {

namespace fs = std::filesystem;

// A file wins over a preset of the same name.
Settings read_settings(const std::string& name, Config& config) {
  std::error_code absent;
  if (!fs::exists(name, absent) || fs::is_directory(name, absent)) {
    std::vector<std::string_view> names;
    for (const Preset& preset : presets()) {
      if (boost::iequals(preset.name, name)) return parse_ini(preset.text, "preset " + name, {});
      names.push_back(preset.name);
    }
    throw InputError(fmt::format("no config file or preset '{}'; check the path, or use one of {}",
                                 name, fmt::join(names, ", ")));
  }
  config.file = name;
  return parse_ini(read_input(name), name, config.file.parent_path());
}

// Keys that give a strategy in different ways. As a flag, one replaces the file's other.
struct Rivals {
  const char* first;
  const char* second;
  bool may_coexist = false;  // and then only the first replaces the second
};
constexpr std::array<Rivals, 11> kRivals = {{{"strategy.chart", "strategy.hard"},
                                             {"strategy.chart", "strategy.soft"},
                                             {"strategy.chart", "strategy.total"},
                                             {"strategy.total", "strategy.hard"},
                                             {"strategy.total", "strategy.soft"},
                                             {"strategy.hard", "search.hard", true},
                                             {"strategy.soft", "search.soft", true},
                                             {"strategy.total", "search.hard", true},
                                             {"strategy.total", "search.soft", true},
                                             {"strategy.chart", "search.hard", true},
                                             {"strategy.chart", "search.soft", true}}};

Settings merge(Settings settings, const Settings& flags) {
  for (const Rivals& rivals : kRivals) {
    if (flags.contains(rivals.first)) settings.erase(rivals.second);
    if (flags.contains(rivals.second) && !rivals.may_coexist) settings.erase(rivals.first);
  }
  for (const auto& [key, flag] : flags) settings[key] = flag;
  for (const auto& [first, second, may_coexist] : kRivals) {
    if (may_coexist || !settings.contains(first) || !settings.contains(second)) continue;
    throw InputError(fmt::format("{} and {} each give the strategy; keep one",
                                 settings.at(first).describe(), settings.at(second).describe()));
  }
  return settings;
}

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

// A rule that is asked for and could have no effect is a contradiction, unless the rule that
// switches it off is the more deliberate: a flag, against the file's setting.
void check_dependencies(Config& config) {
  for (const Dependency& dependency : kDependencies) {
    const Key& key = *find_key(dependency.key);
    const Json value = key.echo(config);
    if (dependency.met(config.experiment.rules) || !config.given.contains(dependency.key) ||
        value == false) {
      continue;
    }
    const Setting& setting = config.given.at(dependency.key);
    const auto other = config.given.find(dependency.on);
    const bool other_given = other != config.given.end();
    // Side by side, "yes" contradicts the other rule, but a depth beside "no cut card" is only
    // unused.
    const bool overruled =
        other_given && (other->second.is_flag() == setting.is_flag() ? !value.is_boolean()
                                                                     : other->second.is_flag());
    if (!overruled) {
      throw InputError(fmt::format(
          "{}: has no effect with {}; set {} to {}, or leave out {}", setting.describe(),
          other_given ? other->second.describe() : fmt::format("the default {}", dependency.on),
          dependency.on, dependency.needs, dependency.key));
    }
    key.reset(config);
    config.given.erase(dependency.key);
  }
}

void check_limits(const Config& config) {
  const Rules& rules = config.experiment.rules;
  if (rules.shuffle == Shuffle::cut_card && !rules.infinite() && rules.cut_card() == 0) {
    throw InputError(config.given.at("rules.penetration").describe() +
                     ": cuts before the first card, so no round is played; raise it");
  }
  if (config.run.sessions > kMaxGamesInAll / config.experiment.games) {
    throw InputError("run.sessions times session.games is over the limit of 1e18; lower one");
  }
  if (const auto obstacle = config.run.backend ? obstacle_to(*config.run.backend) : std::nullopt) {
    throw InputError(fmt::format("{}: {}; use auto, or one of {}",
                                 config.given.at("run.backend").describe(), *obstacle,
                                 names_of(available_backends())));
  }
}

}  // namespace

std::string Setting::describe() const {
  return is_flag() ? fmt::format("--{} {}", key, excerpt(value))
                   : fmt::format("{}: {} = {}", place, key, excerpt(value));
}

Resources Config::resources() const {
  return {run.backend.value_or(fastest_cpu_backend()), run.threads.value_or(available_threads()),
          !run.backend};
}

Config load_config(const std::optional<std::string>& name, const Settings& flags) {
  Config config;
  config.given = merge(name ? read_settings(*name, config) : Settings(), flags);
  for (const auto& [key, setting] : config.given) find_key(key)->set(config, setting);
  check_dependencies(config);
  check_limits(config);
  return config;
}

}  // namespace pitboss
