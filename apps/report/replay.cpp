#include <fmt/format.h>

#include "apps/output/numbers.hpp"
#include "apps/output/rounds.hpp"
#include "apps/output/words.hpp"
#include "apps/report/counting.hpp"
#include "apps/report/tell.hpp"

namespace pitboss {

void tell_replay(Document& document, const Findings& findings) {
  const Experiment& experiment = findings.config.experiment;
  const bool by_strategy = findings.option("cards") && !findings.option("actions");
  document.say(describe_round(experiment.rules) +
               (by_strategy ? " The strategy: " + describe_strategy(findings.config) + "." : ""));
  if (findings.config.count.counts()) document.say(describe_count(findings.config));
  RoundsTable rounds(experiment);
  Purse total(experiment);
  for (std::size_t i = 0; i < findings.entries; ++i) {
    const Json round = findings.entry(i);
    rounds.add(round);
    total.add(number(round, "net"));
  }
  document.table("The rounds", rounds.table());
  document.answer(fmt::format("Net {} over {} at {} a {}.", signed_dollars(total.money()),
                              counted(findings.entries, "round"), dollars(experiment.bet),
                              findings.entry(0).contains("bet") ? "unit" : "round"));
}

}  // namespace pitboss
