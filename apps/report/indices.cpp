#include <fmt/format.h>

#include <algorithm>

#include "apps/output/numbers.hpp"
#include "apps/output/words.hpp"
#include "apps/report/tell.hpp"

namespace pitboss {

void tell_indices(Document& document, const Findings& findings) {
  document.say(describe(findings.config.experiment));
  Table table("lrlr");
  table.add({"Hand", "Upcard", "Action", "Index"});
  for (std::size_t i = 0; i < std::min(document.rows(), findings.entries); ++i) {
    const Json entry = findings.entry(i);
    table.add({plain_text(entry.at("hand")), plain_text(entry.at("upcard")),
               plain_text(entry.at("action")), plain_text(entry.at("index"))});
  }
  document.table("The indices", std::move(table), document.rows_left_out(findings.entries));
  document.answer(fmt::format("The count changes {}.", counted(findings.entries, "play")),
                  "Take each action at its index and above.");
  document.in_terminal(describe(findings.effort));
}

}  // namespace pitboss
