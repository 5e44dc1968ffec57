#include "search/race/budget.hpp"

#include <algorithm>
#include <cmath>

namespace pitboss {
namespace {

// Of a budget in rounds, at the most.
constexpr double kReportsShare = 0.2;

double usual_rounds(const Experiment& experiment) {
  constexpr double kCardsInARound = 5.4;
  const SessionLayout layout = session_layout(experiment.rules, experiment.games);
  return layout.passes * std::max(layout.start_limit / kCardsInARound, 1.0);
}

}  // namespace

RaceBudget::RaceBudget(const Experiment& experiment, const Terms& terms, std::size_t candidates,
                       std::size_t finalists)
    : rounds_(terms.budget),
      candidates_(static_cast<double>(candidates)),
      finalists_(static_cast<double>(finalists)),
      grid_sessions_(static_cast<double>(terms.sessions)),
      session_work_(session_work(experiment)),
      usual_rounds_(usual_rounds(experiment)),
      report_sessions_(terms.sessions) {
  if (!rounds_) return;
  const double share = kReportsShare * *rounds_ / finalists_ / session_work_;
  report_sessions_ =
      std::clamp<std::uint64_t>(static_cast<std::uint64_t>(share), 1, terms.sessions);
}

double RaceBudget::least(const Experiment& experiment, std::size_t candidates) {
  return std::ceil(static_cast<double>(candidates * kBatches) * session_work(experiment) /
                   (1 - kReportsShare));
}

double RaceBudget::most_work() const {
  if (rounds_) return *rounds_ * session_work_ / usual_rounds_;
  return session_work_ *
         (candidates_ * std::max<double>(grid_sessions_, kBatches) + finalists_ * grid_sessions_);
}

double RaceBudget::affordable(double sessions, std::uint64_t rounds,
                              double rounds_per_session) const {
  if (!rounds_) return std::max(candidates_ * grid_sessions_ - sessions, 0.0);
  // Later sessions may hold a few more rounds than those so far.
  constexpr double kHeadroom = 1.02;
  const double left = *rounds_ - static_cast<double>(rounds) - in_report() * session_work_;
  return std::max(left / std::min(kHeadroom * rounds_per_session, session_work_), 0.0);
}

}  // namespace pitboss
