#include "apps/config/config.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/predicate.hpp>

#include "apps/config/ini.hpp"
#include "apps/config/input_files.hpp"
#include "apps/config/keys.hpp"
#include "apps/config/presets.hpp"
#include "apps/config/tables.hpp"
#include "apps/output/words.hpp"
#include "core/input_error.hpp"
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

void check_limits(const Config& config) {
  const Rules& rules = config.experiment.rules;
  if (rules.shuffle == Shuffle::cut_card && !rules.infinite() && rules.cut_card() == 0) {
    config.refuse("rules.penetration",
                  "cuts before the first card, so no round is played; raise it");
  }
  if (config.run.sessions > kMaxGamesInAll / config.experiment.games) {
    throw InputError("run.sessions times session.games is over the limit of 1e18; lower one");
  }
  if (const auto obstacle = config.run.backend ? obstacle_to(*config.run.backend) : std::nullopt) {
    config.refuse("run.backend", fmt::format("{}; use auto, or one of {}", *obstacle,
                                             names_of(available_backends())));
  }
}

}  // namespace

bool Config::has_flag(const std::string& key) const {
  return given.contains(key) && given.at(key).is_flag();
}

std::string Config::origin(const std::string& key) const {
  return given.contains(key) ? given.at(key).describe() : key;
}

void Config::refuse(const std::string& key, const std::string& cause) const {
  throw InputError(fmt::format("{}: {}", origin(key), cause));
}

void Config::refuse_flag(const std::string& key, const std::string& cause) const {
  if (has_flag(key)) refuse(key, cause);
}

Resources Config::resources() const {
  return {run.backend.value_or(fastest_cpu_backend()), run.threads.value_or(available_threads())};
}

Config load_config(const std::optional<std::string>& name, const Settings& flags) {
  Config config;
  config.given = merge(name ? read_settings(*name, config) : Settings(), flags);
  for (const auto& [key, setting] : config.given) find_key(key)->set(config, setting);
  check_tables(config);
  for (const Config& table : tables_of(config)) check_limits(table);
  return config;
}

}  // namespace pitboss
