#pragma once

#include <gtest/gtest.h>

#include <cmath>

#include "search/driver.hpp"
#include "search/measurement.hpp"
#include "search/workers.hpp"

namespace pitboss::test {

struct Simulated {
  Estimate estimate;
  RoundRates rates;
};

inline Simulated simulate(const Experiment& experiment, const Chart& chart, double sessions) {
  Measurement measurement(experiment, chart, static_cast<std::uint64_t>(sessions));
  run(measurement, {fastest_cpu_backend(), available_threads()});
  const Stakes stakes = experiment.stakes();
  return {estimate(totals(measurement.tally()), stakes),
          round_rates(measurement.tally(), stakes.scale)};
}

inline testing::AssertionResult within_sampling_error(double measured, double expected,
                                                      double error) {
  const double z = (measured - expected) / error;
  if (std::abs(z) < 4) return testing::AssertionSuccess();
  return testing::AssertionFailure() << measured << " is not " << expected << ": z = " << z;
}

}  // namespace pitboss::test
