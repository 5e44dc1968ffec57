// Each command's result in words and tables.
#pragma once

#include "apps/report/document.hpp"
#include "apps/report/findings.hpp"

namespace pitboss {

// By the command that made the findings, with at most so many rows of a ranking.
Document tell(const Findings& findings, std::size_t rows);

void tell_sweep(Document& document, const Findings& findings);
void tell_simulate(Document& document, const Findings& findings);
void tell_session(Document& document, const Findings& findings);
void tell_replay(Document& document, const Findings& findings);
void tell_solve(Document& document, const Findings& findings);
void tell_indices(Document& document, const Findings& findings);
void tell_ramp(Document& document, const Findings& findings);
void tell_bench(Document& document, const Findings& findings);

}  // namespace pitboss
