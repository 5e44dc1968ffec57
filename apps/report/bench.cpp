#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "apps/output/numbers.hpp"
#include "apps/report/tell.hpp"

namespace pitboss {

// The entries are set-up by set-up, each with the same workloads.
void tell_bench(Document& document, const Findings& findings) {
  const Json first = findings.entry(0);
  Table::Cells heading = {"Backend", "Threads"};
  std::vector<Table::Cells> rows;
  double fastest = 0;
  for (std::size_t i = 0; i < findings.entries; ++i) {
    const Json timing = findings.entry(i);
    if (timing.at("work") == first.at("work")) {
      rows.push_back({plain_text(timing.at("backend")), plain_text(timing.at("threads"))});
    }
    if (rows.size() == 1) heading.push_back(plain_text(timing.at("work")));
    const double speed = number(timing, "rounds_per_second");
    rows.back().push_back(grouped(std::llround(speed / 1e6)));
    fastest = std::max(fastest, speed);
  }
  Table table("l" + std::string(heading.size() - 1, 'r'));
  table.add(heading);
  for (const Table::Cells& row : rows) table.add(row);

  const std::string title = "Millions of rounds a second";
  document.in_terminal(title + "\n\n");
  document.table(title, std::move(table));
  document.answer(
      fmt::format("This machine plays up to {} rounds a second.", rough(fastest)),
      fmt::format("Signature {}, the same on each backend.", plain_text(first.at("signature"))));
}

}  // namespace pitboss
