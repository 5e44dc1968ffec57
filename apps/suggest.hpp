#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pitboss {

// The known name that takes the fewest edits to reach. "decks" is near to "rules.decks".
std::string nearest(std::string_view typed, const std::vector<std::string>& known);

}  // namespace pitboss
