#pragma once

#include <ostream>
#include <string_view>

#include "apps/config/config.hpp"
#include "apps/output/result.hpp"

namespace pitboss {

void write_json(std::ostream& out, std::string_view command, const Config& config,
                const Result& result);

// The fields that `sweep` and `simulate` share.
Json measured_strategy(const Strategy& strategy, const Estimate& estimate);

Json chart_json(const Chart& chart);

}  // namespace pitboss
