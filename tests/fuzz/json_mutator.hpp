#pragma once

#include <string>
#include <string_view>

namespace pitboss::test {

// The same JSON with one value replaced, removed or repeated; or nothing if it is not JSON. Changes
// to bytes seldom get past the parser.
std::string mutate_json(std::string_view text, unsigned seed);

}  // namespace pitboss::test
