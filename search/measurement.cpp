#include "search/measurement.hpp"

#include <utility>

#include "search/archive.hpp"

namespace pitboss {

Measurement::Measurement(const Job& job, std::uint64_t sessions)
    : job_(job),
      candidates_(job.candidates.begin(), job.candidates.end()),
      sessions_(sessions),
      tallies_(candidates_.size()) {}

Measurement::Measurement(const Experiment& experiment, const Chart& chart, std::uint64_t sessions)
    : Measurement(experiment.job({&chart, 1}), sessions) {
  job_.details = true;
}

std::optional<Request> Measurement::ask() {
  if (sessions_in(tally()) >= sessions_) return std::nullopt;
  job_.candidates = candidates_;
  return Request{{job_}, {sessions_in(tally()), sessions_}};
}

void Measurement::tell(std::vector<Tally> tallies) { drain(tallies, tallies_); }

bool Measurement::cut_short(std::vector<Tally> tallies) {
  tell(std::move(tallies));
  sessions_ = sessions_in(tally());
  return sessions_ > 0;
}

void Measurement::transfer(Archive& archive) {
  archive(tallies_);
  require_sound(tallies_.size() == candidates_.size());
}

double Measurement::progress(double of_request) const {
  const double done = static_cast<double>(sessions_in(tally())) / static_cast<double>(sessions_);
  return done + (1 - done) * of_request;
}

}  // namespace pitboss
