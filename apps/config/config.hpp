// A config file and flags, merged and checked.
#pragma once

#include <cstdint>
#include <filesystem>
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

enum class Method : std::uint8_t { grid };

struct Config {
  Experiment experiment;
  struct {
    TotalRanges hard;
    TotalRanges soft;
    TotalRanges total;
    std::vector<ChartSource> charts;
  } strategy;
  struct {
    Method method = Method::grid;
    TotalRanges hard;
    TotalRanges soft;
    Objective objective;
    double confidence = 0.95;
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

  Resources resources() const;
};

// `name` is a file or a preset. Throws InputError.
Config load_config(const std::optional<std::string>& name, const Settings& flags);

}  // namespace pitboss
