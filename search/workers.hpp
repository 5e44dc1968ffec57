// Shares a job among threads.
#pragma once

#include <functional>
#include <span>

#include "core/kernel/evaluator.hpp"

namespace pitboss {

// The threads that the caller may use: within with_threads(), that many.
int available_threads();

// Runs `work`, and all the parallel loops within it, on this many threads.
void with_threads(int threads, const std::function<void()>& work);

// Adds the sessions to one tally for each candidate.
void evaluate_in_parallel(Backend backend, const Job& job, SessionRange sessions,
                          std::span<Tally> tallies);
void evaluate_in_parallel(Backend backend, std::span<const Job> jobs, SessionRange sessions,
                          std::span<Tally> tallies);

// The groups of a job's candidates that are each dealt their own copy of the shoes.
std::size_t deals_for(const Job& job);

}  // namespace pitboss
