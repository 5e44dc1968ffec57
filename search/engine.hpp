// Plays on the chosen backend, and trusts a GPU only once it has agreed with the processor.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/kernel/steps/tables.hpp"
#include "search/driver.hpp"

namespace pitboss {

// Long sessions cost in proportion to their games, so a sample needs only a few.
inline constexpr int kGamesInASample = 100;

class Engine {
 public:
  // Adds the sessions to the tallies. Tests bring a GPU of their own.
  using Play = std::function<void(Backend, std::span<const Job>, SessionRange, std::span<Tally>)>;

  explicit Engine(Backend backend);
  Engine(Backend backend, Play play);

  // Throws if a GPU fails, or disagrees with the processor.
  void play(std::span<const Job> jobs, SessionRange sessions, std::span<Tally> tallies);

 private:
  // Jobs of one kind run the same code on a GPU.
  struct Kind {
    Rules rules;
    StepKind step;
    bool alone;
    bool details;
    bool forced;
    bool counts;

    bool operator==(const Kind&) const = default;
  };

  void check_gpu(const Job& job, SessionRange sessions);

  Backend backend_;
  Play play_;
  std::vector<Kind> checked_;
};

// Fewer sessions of this request would leave part of a GPU idle.
std::uint64_t sessions_to_fill_a_gpu(const Request& request);

}  // namespace pitboss
