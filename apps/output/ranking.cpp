#include "apps/output/ranking.hpp"

#include <fmt/format.h>

#include "apps/output/numbers.hpp"

namespace pitboss {

using enum Objective::Kind;

std::string describe(const Objective& objective) {
  switch (objective.kind) {
    case mean: return "mean score";
    case variance: return "low variance";
    case risk_adjusted: return fmt::format("mean score less {:g} SD", objective.risk_aversion);
    case p_ahead: return "chance of ending ahead";
    case di: return "DI";
  }
  return "";
}

std::string in_units(const Objective& objective, double amount, double uncertainty) {
  if (objective.kind == p_ahead) return percent(amount, decimals_for(100 * uncertainty));
  const int decimals = decimals_for(uncertainty);
  return objective.kind == variance || objective.kind == di ? fixed(amount, decimals)
                                                            : dollars(amount, decimals);
}

}  // namespace pitboss
