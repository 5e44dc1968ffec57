// Runs a command's search, with all that surrounds it.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "apps/commands/context.hpp"

namespace pitboss {

// A command calls this once. `status` says where the search stands, for the progress line. In a dry
// run, prints the plan and what the search would take, and gives nothing. Nor does it if a signal
// stops the search before there is any result.
std::optional<Effort> run_search(const Context& context, Search& search, const std::string& plan,
                                 const std::function<std::string()>& status = {});

}  // namespace pitboss
