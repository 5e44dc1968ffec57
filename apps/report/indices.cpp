#include <fmt/format.h>

#include <algorithm>

#include "apps/output/numbers.hpp"
#include "apps/output/words.hpp"
#include "apps/report/counting.hpp"
#include "apps/report/tell.hpp"

namespace pitboss {
namespace {

std::string play_of(const Json& entry) {
  const std::string action = entry.at("action");
  const Json& instead_of = entry.at("instead_of");
  return instead_of.is_null() ? action : action + ", not " + instead_of.get<std::string>();
}

}  // namespace

void tell_indices(Document& document, const Findings& findings) {
  const Config& config = findings.config;
  document.say(describe(config.experiment));
  document.say(fmt::format("The indices of {} (seed {}). {}.", describe_strategy(config),
                           config.experiment.seed, describe_betting(config)));
  const auto money = [&](double worth) { return 100 * worth * config.experiment.bet; };
  double all = 0;
  for (std::size_t i = 0; i < findings.entries; ++i) all += number(findings.entry(i), "worth");
  const int decimals = decimals_for(money(all) / 100);

  Table table("lrlrrrrr");
  table.add({"Hand", "Upcard", "Action", "Index", "Even at", "±95%", "Worth", "So far"});
  double so_far = 0;
  for (std::size_t i = 0; i < std::min(document.rows(), findings.entries); ++i) {
    const Json entry = findings.entry(i);
    so_far += number(entry, "worth");
    table.add({entry.at("hand"), entry.at("upcard"), play_of(entry),
               signed_count(entry.at("index")), fixed(number(entry, "crossing"), 1),
               fixed(reach_of_field(entry, "crossing"), 1),
               dollars(money(number(entry, "worth")), decimals), percent(so_far / all, 0)});
  }
  document.table("The indices", std::move(table),
                 document.rows_left_out(findings.entries) +
                     "Even at: the count at which the two plays are equal. Worth: in 100 rounds, "
                     "with this ramp.\n");
  document.answer(fmt::format("The count changes {}, worth about {} in 100 rounds.",
                              counted(findings.entries, "play"), dollars(money(all), decimals - 1)),
                  "Take each action at its index and above, and not below.");
  document.in_terminal(describe(findings.effort));
}

}  // namespace pitboss
