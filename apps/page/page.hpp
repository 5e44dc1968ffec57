// A result as one HTML page that needs nothing else. docs/reports.md describes it.
#pragma once

#include <cstddef>
#include <ostream>

#include "apps/report/document.hpp"
#include "apps/report/findings.hpp"

namespace pitboss {

// The rows of a ranking that a page shows without --top.
inline constexpr std::size_t kPageRows = 200;

void write_page(std::ostream& out, const Findings& findings, const Document& document);

}  // namespace pitboss
