// A result in the shape of its JSON. Every output is made from this, so a saved result gives just
// what a fresh one does.
#pragma once

#include <cstddef>
#include <functional>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "apps/config/config.hpp"
#include "apps/output/json_fwd.hpp"

namespace pitboss {

// Read fields with at() or number(): their exceptions are reported as a damaged file.
struct Findings {
  const Config& config;
  Json fields;  // the top level, but for `results`
  std::size_t entries = 0;
  std::function<Json(std::size_t)> entry;  // fastest in rising order
  Effort effort{};

  std::string command() const { return fields.at("command"); }
  // One of the command's own flags, as it was typed. Version 0.1.0 did not save them.
  std::optional<std::string> option(const std::string& flag) const;
};

// NaN for null.
double number(const Json& value);
double number(const Json& object, const std::string& field);

// Half the 95% interval of a figure whose error comes from this entry's batches.
double reach_of(const Json& entry, double standard_error);
// The same, for a field that has a `_se` beside it.
double reach_of_field(const Json& entry, const std::string& field);

// The reverse of measured_strategy() and chart_json().
Strategy strategy_in(const Json& entry);
Estimate estimate_in(const Json& entry);
Chart chart_in(const Json& rows);

// The one strategy that the config names, in words, without reading its chart.
std::string describe_strategy(const Config& config);

}  // namespace pitboss
