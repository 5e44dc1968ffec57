#pragma once

#include <ostream>
#include <string_view>

#include "apps/config/config.hpp"
#include "apps/output/result.hpp"

namespace pitboss {

inline constexpr int kResultFormat = 1;

struct Findings;

// On one line. It accepts text that is not UTF-8, as a file's name may be.
std::string dump(const Json& value);

// Every top-level field but `results`. `options` are the command's own flags that shaped it.
Json top_level_json(std::string_view command, const Config& config, const Json& options,
                    const Result& result);

void write_json(std::ostream& out, const Findings& findings);

// The fields that `sweep` and `simulate` share.
Json measured_strategy(const Strategy& strategy, const Estimate& estimate);

Json chart_json(const Chart& chart);

}  // namespace pitboss
