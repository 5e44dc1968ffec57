#pragma once

#include <algorithm>
#include <iterator>
#include <optional>
#include <vector>

#include "core/kernel/evaluator.hpp"
#include "search/archive.hpp"
#include "search/search.hpp"
#include "tests/support/random_games.hpp"

namespace pitboss::test {

// One request, of jobs of every kind and of sizes from none to more than a deal's.
class MixedJobs final : public Search {
 public:
  explicit MixedJobs(SessionRange sessions) : charts_(kCandidatesPerDeal + 3) {
    RandomGames random(6);
    for (Chart& chart : charts_) chart = random.chart();
    request.sessions = sessions;
    for (std::size_t number = 0; number < 24; ++number) {
      Job job{.rules = kCasinoRules, .games = 1, .details = number % 5 == 0};
      job.candidates = number == 7 ? charts_ : std::span(charts_).subspan(number, number % 4);
      if (number % 2 == 0) job.opening = random.opening();
      if (number % 3 == 0) job.counter = random.counter(kCasinoRules.decks);
      request.jobs.push_back(job);
    }
  }

  std::optional<Request> ask() override {
    return told.empty() ? std::optional(request) : std::nullopt;
  }
  void tell(std::vector<Tally> tallies) override { told = std::move(tallies); }
  bool cut_short(std::vector<Tally> tallies) override {
    tell(std::move(tallies));
    return true;
  }
  double progress(double of_request) const override { return of_request; }
  void transfer(Archive& archive) override { archive(told); }

  // Job by job, with no driver.
  std::vector<Tally> expected(SessionRange sessions) const {
    std::vector<Tally> all;
    for (const Job& job : request.jobs) {
      if (job.candidates.empty()) continue;
      std::ranges::move(evaluate(fastest_cpu_backend(), job, sessions), std::back_inserter(all));
    }
    return all;
  }
  std::vector<Tally> expected() const { return expected(request.sessions); }

  Request request;
  std::vector<Tally> told;

 private:
  std::vector<Chart> charts_;
};

}  // namespace pitboss::test
