#include "apps/output/json.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "apps/config/keys.hpp"
#include "apps/report/findings.hpp"

namespace pitboss {
namespace {

Json config_json(const Config& config) {
  Json all;
  for (const Key& key : keys()) {
    all[std::string(key.section())][std::string(key.short_name())] = key.echo(config);
  }
  return all;
}

Json totals_json(const TotalByUpcard& totals) {
  return is_uniform(totals) ? Json(totals.front()) : Json(totals);
}

Json strategy_json(const Strategy& strategy) {
  if (const auto* named = strategy.named_chart()) {
    return {{"chart", named->name}, {"rows", chart_json(named->chart)}};
  }
  const auto& thresholds = *strategy.thresholds();
  return {{"hard", totals_json(thresholds.hard)}, {"soft", totals_json(thresholds.soft)}};
}

}  // namespace

std::string dump(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string setting_text(const Json& value) {
  if (value.is_boolean()) return value.get<bool>() ? "yes" : "no";
  return value.is_number_float() ? fmt::format("{}", value.get<double>()) : plain_text(value);
}

std::string plain_text(const Json& value) {
  if (value.is_null()) return "";
  if (value.is_string()) return value.get<std::string>();
  if (!value.is_array()) return dump(value);
  std::string text;
  for (const Json& part : value) text += (text.empty() ? "" : ",") + plain_text(part);
  return text;
}

Json top_level_json(std::string_view command, const Config& config, const Json& options,
                    const Result& result) {
  Json fields = {{"format", kResultFormat},   {"version", PITBOSS_VERSION},
                 {"streams", kStreamVersion}, {"command", command},
                 {"options", options},        {"config", config_json(config)}};
  if (result.effort.partial) fields["partial"] = true;
  if (result.sections) fields.update(result.sections());
  fields["run"] = {{"seconds", result.effort.seconds},
                   {"rounds", result.effort.rounds},
                   {"backend", name(result.effort.resources.backend)},
                   {"threads", result.effort.resources.threads},
                   {"ranks", result.effort.ranks}};
  return fields;
}

void write_json(std::ostream& out, const Findings& findings) {
  out << "{\n";
  for (const auto& field : findings.fields.items()) {
    if (field.key() == "run") continue;
    out << "  " << dump(field.key()) << ": " << dump(field.value()) << ",\n";
  }
  out << "  \"results\": [";
  for (std::size_t i = 0; i < findings.entries; ++i) {
    out << (i == 0 ? "\n    " : ",\n    ") << dump(findings.entry(i));
  }
  out << "\n  ],\n  \"run\": " << dump(findings.fields.at("run")) << "\n}\n";
}

Json measured_strategy(const Strategy& strategy, const Estimate& estimate) {
  Json entry;
  entry["strategy"] = strategy_json(strategy);
  entry["sessions"] = estimate.sessions;
  entry["rounds"] = estimate.rounds;
  entry["mean"] = estimate.mean;
  entry["mean_se"] = estimate.mean_se;
  entry["variance"] = estimate.variance;
  entry["p_ahead"] = estimate.p_ahead;
  entry["ev_per_round"] = estimate.ev_per_round;
  entry["ev_per_round_se"] = estimate.ev_per_round_se;
  return entry;
}

Json chart_json(const Chart& chart) {
  Json rows;
  for (const Row row : kRows) {
    for (const Card upcard : kCards) rows[name(row)].push_back(name(chart.at(row, upcard)));
  }
  return rows;
}

}  // namespace pitboss
