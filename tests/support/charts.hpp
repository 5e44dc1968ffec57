#pragma once

#include <string>

#include "core/game/chart.hpp"

namespace pitboss::test {

// A basic strategy of tests/data/charts, such as "4to8deck_s17".
Chart published_chart(const std::string& name);
std::string published_chart_text(const std::string& name);

Chart split_and_double_everything();

}  // namespace pitboss::test
