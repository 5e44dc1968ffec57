// What every command starts from: a checked config, and outputs that are known to be writable.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "apps/command_line.hpp"
#include "apps/commands/formats.hpp"
#include "apps/config/config.hpp"
#include "apps/output/output_file.hpp"
#include "apps/output/result.hpp"
#include "core/exact/solver.hpp"

namespace pitboss {

class SavedResult;

class Context {
 public:
  explicit Context(const Invocation& invocation);

  const Invocation& invocation() const { return invocation_; }
  const Command& command() const { return *invocation_.command; }
  const Config& config() const { return config_; }
  Config& config() { return config_; }
  const Experiment& experiment() const { return config_.experiment; }
  // For the rules' full shoe.
  Solver& solver() { return solver_; }
  // With its counter, whose bets may still be open.
  Strategy unfitted_strategy();
  // Chooses any open bets at once, and gives experiment() the counter.
  Strategy strategy();
  // Requires a command whose operand is a result. config() is then that result's.
  const SavedResult& saved() const { return *saved_; }

  bool has(const std::string& flag) const { return invocation_.has(flag); }
  const std::string& text(const std::string& flag) const { return invocation_.flags.at(flag); }
  // Throws InputError if the flag is given and is not from 1 to `most`.
  std::optional<std::uint64_t> count(const std::string& flag, std::uint64_t most) const;

  // A dry run writes no files.
  void publish(const Result& result) const;
  // `result` has what the findings lack, for --chart-out and the like.
  void publish(const Findings& findings, const Result& result = {}) const;
  // On standard error, unless --quiet.
  void note(const std::string& message) const;

 private:
  struct Output {
    const Format* format;
    OutputFile file;
  };

  void add_output(const Format& format);
  std::size_t rows(std::size_t usual) const;
  void write(const Output& output, const Publication& publication) const;

  const Invocation& invocation_;
  std::shared_ptr<const SavedResult> saved_;
  Config config_;
  Solver solver_;
  std::vector<Output> outputs_;
};

}  // namespace pitboss
