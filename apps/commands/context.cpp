#include "apps/commands/context.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <exception>

#include "apps/commands/flag_value.hpp"
#include "apps/config/count_loading.hpp"
#include "apps/config/strategies.hpp"
#include "apps/config/tables.hpp"
#include "apps/output/json.hpp"
#include "apps/output/progress_line.hpp"
#include "apps/page/page.hpp"
#include "apps/report/saved_result.hpp"
#include "apps/report/tell.hpp"
#include "core/input_error.hpp"
#include "search/counting/bet_fitting.hpp"

namespace pitboss {
namespace {

std::shared_ptr<const SavedResult> open_result(const Invocation& invocation) {
  if (invocation.command->operand != Operand::result) return nullptr;
  if (invocation.config) return std::make_shared<const SavedResult>(*invocation.config);
  throw InputError(fmt::format("{} needs a file that --json wrote, as in: {}",
                               invocation.command->name, invocation.command->examples.front()));
}

// With a saved result, the files that its config names are kept too: they reproduce it.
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

Config config_for(const Invocation& invocation, const SavedResult* saved) {
  if (saved == nullptr) return load_config(invocation.config, invocation.keys);
  Config config = saved->findings().config;
  config.file = saved->path();
  config.run.threads.reset();
  config.run.backend.reset();
  return config;
}

Json options_json(const Invocation& invocation) {
  Json options = Json::object();
  if (invocation.command->operand == Operand::result) options["result"] = *invocation.config;
  for (const Flag& flag : invocation.command->flags) {
    const std::string name(flag.name);
    if (flag.shapes_result && invocation.has(name)) options[name] = invocation.flags.at(name);
  }
  return options;
}

}  // namespace

Context::Context(const Invocation& invocation)
    : invocation_(invocation),
      saved_(open_result(invocation)),
      config_(config_for(invocation, saved_.get())),
      solver_(config_.experiment.rules) {
  if (command().operand == Operand::config && command().run != sweep) {
    refuse_several_tables(config_);
  }
  rows(0);  // a bad --top is refused before any work
  for (const Format& format : formats()) {
    if (has(std::string(format.flag))) add_output(format);
  }
}

void Context::add_output(const Format& format) {
  const std::string flag(format.flag);
  if (!command().writes_results()) {
    throw InputError(
        fmt::format("--{}: {} has no result to write; leave it out", flag, command().name));
  }
  const OutputFile file("--" + flag, text(flag));
  refuse_to_replace_input(file, config_);
  for (const Output& other : outputs_) {
    if (!file.clashes_with(other.file)) continue;
    throw InputError(fmt::format("{} and {} both write to '{}'; give each its own file",
                                 other.file.flag(), file.flag(), text(flag)));
  }
  outputs_.push_back({&format, file});
}

Strategy Context::unfitted_strategy() {
  const Note tell_user = [this](const std::string& message) { note(message); };
  return with_its_count(config_, load_strategy(config_, solver_, tell_user), tell_user);
}

Strategy Context::strategy() {
  BetFitting fitting(experiment(), {unfitted_strategy()});
  run(fitting, {fastest_cpu_backend(), config_.resources().threads});
  Strategy strategy = fitting.strategies().front();
  config_.experiment = counting_as(experiment(), strategy);
  return strategy;
}

std::optional<std::uint64_t> Context::count(const std::string& flag, std::uint64_t most) const {
  return flag_value(*this, flag, value_types::count<std::uint64_t>(1, most));
}

std::size_t Context::rows(std::size_t usual) const {
  if (has("top") && boost::iequals(text("top"), "all")) return SIZE_MAX;
  return count("top", kMaxSessions).value_or(usual);
}

void Context::publish(const Result& result) const {
  publish({.config = config_,
           .fields = top_level_json(command().name, config_, options_json(invocation_), result),
           .entries = result.entries,
           .entry = result.entry,
           .effort = result.effort},
          result);
}

void Context::publish(const Findings& findings, const Result& result) const {
  constexpr std::size_t kUsualRows = 15;
  const std::string readable = tell(findings, rows(kUsualRows)).text();
  if (has("dry-run")) return print(readable);
  // Files come first, in case nothing reads the terminal; and one failure does not lose the rest.
  const Publication publication{findings, result, rows(kPageRows)};
  const auto is_piped = [](const Output& output) { return output.file.is_standard_output(); };
  std::exception_ptr failure;
  for (const Output& output : outputs_) {
    try {
      if (!is_piped(output)) write(output, publication);
    } catch (const std::system_error&) {
      failure = std::current_exception();
    }
  }
  const auto piped = std::ranges::find_if(outputs_, is_piped);
  piped == outputs_.end() ? print(readable) : write(*piped, publication);
  if (failure) std::rethrow_exception(failure);
}

void Context::note(const std::string& message) const {
  if (!has("quiet")) warn(message);
}

void Context::write(const Output& output, const Publication& publication) const {
  if (publication.findings.effort.partial &&
      output.format->if_partial == Format::IfPartial::withheld) {
    return note(output.file.flag() + " is not written, since the search was cut short");
  }
  output.file.write([&](std::ostream& out) { output.format->write(out, publication); });
}

}  // namespace pitboss
