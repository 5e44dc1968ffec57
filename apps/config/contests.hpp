// Turns the [search] keys into searches.
#pragma once

#include <memory>
#include <vector>

#include "apps/config/strategies.hpp"
#include "search/contest.hpp"

namespace pitboss {

struct Contests {
  std::vector<Config> tables;
  std::vector<std::unique_ptr<Contest>> searches;  // one for each table
  // For each search: the candidates that are listed, or the generations that are planned.
  std::vector<std::size_t> sizes;
};

// Fills the keys' defaults into the config, reads any charts, and throws InputError.
Contests load_contests(Config& config, const Note& note);

}  // namespace pitboss
