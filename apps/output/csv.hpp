#pragma once

#include <ostream>

namespace pitboss {

struct Findings;

// A row for each entry of the JSON results, and a column for each of their simple fields.
void write_csv(std::ostream& out, const Findings& findings);

}  // namespace pitboss
