#include "apps/play/coach.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "apps/output/numbers.hpp"
#include "apps/output/table.hpp"

namespace pitboss {
namespace {

std::string cost_text(double money) { return dollars(money, decimals_for(10 * money)); }

}  // namespace

std::string Dilemma::hint() const {
  std::string text;
  for (const Option& option : options) {
    text +=
        fmt::format("{}{} {}", text.empty() ? "" : ", ", option.name, signed_percent(option.ev, 2));
  }
  return text + (exact ? "" : " (estimates)");
}

std::string Coach::judge(const Dilemma& dilemma, const Option& chosen, double bet,
                         std::uint64_t round) {
  constexpr double kRounding = 1e-9;
  ++decisions_;
  const Option& best = dilemma.options.front();
  if (best.ev - chosen.ev < kRounding) return "";
  const double cost = (best.ev - chosen.ev) * bet;
  mistakes_.push_back({round, dilemma.situation, chosen.name, best.name, cost});
  return fmt::format("Better to {}: that cost {} on average.", best.name, cost_text(cost));
}

std::string Coach::summary() const {
  constexpr std::size_t kMostListed = 10;
  if (decisions_ == 0) return "";
  if (mistakes_.empty())
    return fmt::format("No mistakes in {}.\n", counted(decisions_, "decision"));
  std::vector<Mistake> worst = mistakes_;
  std::ranges::stable_sort(worst, std::greater{}, &Mistake::cost);
  double cost = 0;
  Table table("rlllr");
  table.add({"Round", "Hand", "You chose", "Better", "Cost"});
  for (const Mistake& mistake : worst) {
    cost += mistake.cost;
    if (table.rows().size() > kMostListed) continue;
    table.add({grouped(mistake.round), mistake.situation, mistake.played, mistake.best,
               cost_text(mistake.cost)});
  }
  return fmt::format("{} in {}, at an expected cost of {}.{}\n\n{}",
                     counted(worst.size(), "mistake"), counted(decisions_, "decision"),
                     cost_text(cost), worst.size() > kMostListed ? " The worst:" : "",
                     table.text());
}

}  // namespace pitboss
