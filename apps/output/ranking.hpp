// A sweep's result, for people.
#pragma once

#include <string>
#include <vector>

#include "apps/config/config.hpp"
#include "search/ranking.hpp"

namespace pitboss {

// "mean score".
std::string describe(const Objective& objective);

// The first rows of the ranking, and then the winner in words.
std::string ranking_text(const Config& config, const Space& space,
                         const std::vector<Standing>& ranking, std::size_t rows);

}  // namespace pitboss
