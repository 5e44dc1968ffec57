// The table of commands, and of the flags that are not config keys.
#pragma once

#include <string_view>
#include <vector>

namespace pitboss {

class Context;

struct Flag {
  std::string_view name;
  std::string_view value;  // what to call it in the help; empty for a switch
  std::string_view help;
};

struct Command {
  std::string_view name;
  std::string_view summary;
  std::vector<std::string_view> examples;
  std::vector<Flag> flags;
  void (*run)(Context&);
};

const std::vector<Command>& commands();
const std::vector<Flag>& common_flags();

void sweep(Context& context);
void simulate(Context& context);
void session(Context& context);
void replay(Context& context);
void solve(Context& context);
void indices(Context& context);
void ramp(Context& context);
void bench(Context& context);

}  // namespace pitboss
