// Runs any search to its end.
#pragma once

#include <cstdint>
#include <functional>

#include "core/kernel/backend.hpp"
#include "search/search.hpp"

namespace pitboss {

// How to do the work. Nothing here changes a result.
struct Resources {
  Backend backend = Backend::reference;
  int threads = 1;
  bool gpu_if_faster = false;  // move to a GPU once the work proves long enough to gain
};

// The work that was done.
struct Effort {
  Resources resources;
  double seconds = 0;
  std::uint64_t rounds = 0;
  int ranks = 1;
  bool partial = false;  // the search was cut short

  double rounds_per_second() const { return static_cast<double>(rounds) / seconds; }
};

struct Progress {
  double done = 0;  // from 0 to 1
  Effort effort;
};

// Calls `report` a few times a second, or after each vector of sessions if that takes longer.
Effort run(Search& search, const Resources& resources,
           const std::function<void(const Progress&)>& report = {});

// What run() would take, judged from a moment's work on the search's first request.
struct Forecast {
  double rounds = 0;
  double seconds = 0;
  Resources resources;
};
Forecast forecast(Search& search, const Resources& resources);

}  // namespace pitboss
