#include <fmt/format.h>

#include "apps/output/numbers.hpp"
#include "apps/output/words.hpp"
#include "apps/report/tell.hpp"

namespace pitboss {

void tell_ramp(Document& document, const Findings& findings) {
  document.say(describe(findings.config.experiment));
  const auto ramp = [](const Json& entry) { return plain_text(entry.at("strategy").at("ramp")); };
  Table table("lrr");
  table.add({"Ramp", "Win/100", "SCORE"});
  for (std::size_t i = 0; i < findings.entries; ++i) {
    const Json entry = findings.entry(i);
    table.add(
        {ramp(entry), dollars(number(entry, "win_per_100"), 2), fixed(number(entry, "score"), 2)});
  }
  document.table("The ramps", std::move(table));
  document.answer(fmt::format("The best ramp is {}.", ramp(findings.entry(0))));
}

}  // namespace pitboss
