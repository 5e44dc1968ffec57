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
  std::optional<Counter> counter{};

  Stakes stakes() const { return {PointScale(rules), bet}; }
  Job job(std::span<const Chart> candidates, Purpose purpose = Purpose::report) const {
    return {.rules = rules,
            .games = games,
            .stream = {seed, purpose},
            .candidates = candidates,
            .counter = counter};
  }
};

// Every job plays the same sessions. Tallies are in the order of the jobs and their candidates.
struct Request {
  std::vector<Job> jobs;
  SessionRange sessions;

  std::size_t candidates() const {
    std::size_t count = 0;
    for (const Job& job : jobs) count += job.candidates.size();
    return count;
  }
};

inline std::uint64_t sessions_in(const Tally& tally) {
  return static_cast<std::uint64_t>(tally.batches.total(Tally::Batches::sessions));
}

class Archive;

class Search {
 public:
  virtual ~Search() = default;

  // Nothing when the search is over. Until tell(), asking again gives the same request, and what
  // its jobs point to stays valid.
  virtual std::optional<Request> ask() = 0;
  // One tally for each candidate of the last request.
  virtual void tell(std::vector<Tally> tallies) = 0;
  // Ends the search early, with the tallies of the first sessions of the last request: perhaps of
  // none. False if too little is known for any result.
  virtual bool cut_short(std::vector<Tally> tallies) = 0;
  // The share of the whole search that is done, when this share of the last request is.
  virtual double progress(double of_request) const = 0;
  // Saves or restores all that tell() has changed. It may be called between ask() and tell(), or
  // after the end; once restored, ask() gives what it would have given.
  virtual void transfer(Archive& archive) = 0;
  // Whether its state may be restored into the same search with another number of sessions, no
  // fewer than it has played, and end as if it had had that number all along.
  virtual bool extensible() const { return false; }
};

}  // namespace pitboss
