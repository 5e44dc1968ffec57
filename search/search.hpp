// A search is a state that asks and is told. The driver does the simulating in between.
#pragma once

#include <optional>
#include <vector>

#include "core/kernel/job.hpp"
#include "core/stats/estimate.hpp"

namespace pitboss {

// What stays the same for every candidate.
struct Experiment {
  Rules rules;
  int games = 12;
  double bet = 2;
  std::uint64_t seed = 1;

  Stakes stakes() const { return {PointScale(rules), bet}; }
  Job job(std::span<const Chart> candidates, Purpose purpose = Purpose::report) const {
    return {.rules = rules, .games = games, .stream = {seed, purpose}, .candidates = candidates};
  }
};

struct Request {
  Job job;
  SessionRange sessions;
};

class Search {
 public:
  virtual ~Search() = default;

  // Nothing when the search is over. The request's candidates stay valid until tell().
  virtual std::optional<Request> ask() = 0;
  // One tally for each candidate of the last request.
  virtual void tell(std::vector<Tally> tallies) = 0;
  // The share of the whole search that is done, when this share of the last request is.
  virtual double progress(double of_request) const = 0;
};

}  // namespace pitboss
