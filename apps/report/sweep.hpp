// What a sweep sets out to do, each as a paragraph.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "apps/config/config.hpp"

namespace pitboss {

std::string sweep_tables(const Config& config, const std::vector<Config>& tables);
// `size` is the generations of an evolution, and otherwise the candidates.
std::string sweep_plan(const Config& config, std::size_t size);
// How a dry run's figures are to be taken. Empty for a grid.
std::string dry_run_caveat(const Config& config);

}  // namespace pitboss
