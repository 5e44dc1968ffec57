#pragma once

#include <ostream>

#include "apps/output/result.hpp"

namespace pitboss {

// A row for each entry of the JSON results, and a column for each of their simple fields.
void write_csv(std::ostream& out, const Result& result);

}  // namespace pitboss
