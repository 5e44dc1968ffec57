// A config file and flags, merged and checked.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "apps/config/count_config.hpp"
#include "apps/config/setting.hpp"
#include "search/driver.hpp"
#include "search/objective.hpp"
#include "search/space.hpp"

namespace pitboss {

struct ChartSource {
  std::string name;            // as the user wrote it
  std::filesystem::path path;  // empty for the solver's chart
};

enum class Method : std::uint8_t { grid, race, evolve };
enum class SearchSpace : std::uint8_t { thresholds, chart, tags };

struct Config {
  Experiment experiment;
  // The [rules] and [session] keys that have several values, as echoed. See tables.hpp.
  std::map<std::string, std::vector<std::string>, std::less<>> alternatives;
  struct {
    TotalRanges hard;
    TotalRanges soft;
    TotalRanges total;
    std::vector<ChartSource> charts;
  } strategy;
  struct {
    Method method = Method::grid;
    SearchSpace space = SearchSpace::thresholds;
    TotalRanges hard;
    TotalRanges soft;
    Objective objective;
    double confidence = 0.95;
    std::optional<double> tolerance;
    std::optional<std::uint64_t> budget;
    std::optional<int> generations;
    int population = 16;
    int level = 1;
  } search;
  CountConfig count;
  struct {
    std::uint64_t sessions = 1'000'000;
    std::optional<int> threads;
    std::optional<Backend> backend;
    std::filesystem::path checkpoint;
    double checkpoint_every = 30;  // seconds
  } run;

  Settings given;              // the keys that the user set, and that still apply
  std::filesystem::path file;  // empty for a preset

  bool has_flag(const std::string& key) const;
  // How the user set a key, for the start of a message.
  std::string origin(const std::string& key) const;
  // These two throw InputError. A file may serve several commands and methods, but a flag that
  // does nothing is a mistake.
  [[noreturn]] void refuse(const std::string& key, const std::string& cause) const;
  void refuse_flag(const std::string& key, const std::string& cause) const;

  Resources resources() const;
};

// `name` is a file or a preset. Throws InputError.
Config load_config(const std::optional<std::string>& name, const Settings& flags);

}  // namespace pitboss
