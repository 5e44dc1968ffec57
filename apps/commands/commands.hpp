// The table of commands, and of the flags that are not config keys.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace pitboss {

class Context;
class Document;
struct Findings;

struct Flag {
  std::string_view name;
  std::string_view value;  // what to call it in the help; empty for a switch
  std::string_view help;
  bool shapes_result = true;  // and so is saved with it

  bool writes_file() const { return value == "FILE"; }
};

enum class Operand : std::uint8_t { config, result, none };

// A long run has checkpoints, heeds signals and shares its work among ranks.
enum class Length : std::uint8_t { brief, long_run };

struct Command {
  std::string_view name;
  std::string_view summary;
  std::vector<std::string_view> examples;
  std::vector<Flag> flags;
  void (*run)(Context&);
  void (*tell)(Document&, const Findings&) = nullptr;  // null if it has no results of its own
  Operand operand = Operand::config;
  Length length = Length::brief;

  bool writes_results() const { return tell != nullptr || operand == Operand::result; }
};

const std::vector<Command>& commands();
// Its own, and the common ones that apply to it.
std::vector<Flag> flags_of(const Command& command);
// Null if there is none.
const Command* find_command(std::string_view name);
const std::vector<Flag>& common_flags();

void sweep(Context& context);
void simulate(Context& context);
void session(Context& context);
void replay(Context& context);
void solve(Context& context);
void indices(Context& context);
void ramp(Context& context);
void report(Context& context);
void play(Context& context);
void bench(Context& context);
void manual(Context& context);
void completion(Context& context);

}  // namespace pitboss
