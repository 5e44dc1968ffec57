#include "apps/commands/context.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <exception>

#include "apps/config/strategies.hpp"
#include "apps/config/values.hpp"
#include "apps/output/csv.hpp"
#include "apps/output/json.hpp"
#include "core/game/chart_writer.hpp"
#include "core/input_error.hpp"
#include "core/text/lines.hpp"

namespace pitboss {
namespace {

void refuse_to_replace_input(const OutputFile& output, const Config& config) {
  std::vector<std::filesystem::path> inputs = config.count.files();
  inputs.insert(inputs.end(), {config.file, config.run.checkpoint});
  for (const ChartSource& chart : config.strategy.charts) inputs.push_back(chart.path);
  for (const std::filesystem::path& input : inputs) {
    if (input.empty() || !output.would_replace(input)) continue;
    throw InputError(fmt::format("{} would replace {}, which this run reads; choose another path",
                                 output.flag(), input.string()));
  }
}

}  // namespace

Context::Context(const Invocation& invocation)
    : invocation_(invocation),
      config_(load_config(invocation.config, invocation.keys)),
      solver_(config_.experiment.rules) {
  for (const std::string flag : {"json", "csv", "chart-out", "indices-out"}) {
    if (!has(flag)) continue;
    const OutputFile output("--" + flag, text(flag));
    refuse_to_replace_input(output, config_);
    for (const OutputFile& other : outputs_) {
      if (!output.clashes_with(other)) continue;
      throw InputError(fmt::format("{} and {} both write to '{}'; give each its own file",
                                   other.flag(), output.flag(), text(flag)));
    }
    outputs_.push_back(output);
  }
}

Strategy Context::strategy() {
  return load_strategy(config_, solver_, [this](const std::string& message) { note(message); });
}

Space Context::space() {
  return load_space(config_, solver_, [this](const std::string& message) { note(message); });
}

std::optional<std::uint64_t> Context::count(const std::string& flag, std::uint64_t most) const {
  if (!has(flag)) return std::nullopt;
  if (const auto value = parse_count(text(flag), 1, most)) return value;
  throw InputError(fmt::format("--{} {}: expected a whole number from 1 to {}", flag,
                               excerpt(text(flag)), most));
}

void Context::publish(const Result& result) const {
  if (has("dry-run")) return print(result.text);
  // Files come first, in case nothing reads the terminal; and one failure does not lose the rest.
  std::exception_ptr failure;
  for (const OutputFile& file : outputs_) {
    try {
      if (!file.is_standard_output()) write(file, result);
    } catch (const std::system_error&) {
      failure = std::current_exception();
    }
  }
  const auto piped = std::ranges::find_if(outputs_, &OutputFile::is_standard_output);
  piped == outputs_.end() ? print(result.text) : write(*piped, result);
  if (failure) std::rethrow_exception(failure);
}

void Context::note(const std::string& message) const {
  if (!has("quiet")) fmt::print(stderr, "pitboss: {}\n", message);
}

void Context::write(const OutputFile& file, const Result& result) const {
  file.write([&](std::ostream& out) {
    if (file.flag() == "--json") write_json(out, invocation_.command->name, config_, result);
    if (file.flag() == "--csv") write_csv(out, result);
    if (file.flag() == "--chart-out") out << to_csv(result.chart.value());
    if (file.flag() == "--indices-out") out << result.indices;
  });
}

}  // namespace pitboss
