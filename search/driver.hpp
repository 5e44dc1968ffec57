// Runs any search to its end.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "core/kernel/backend.hpp"
#include "search/search.hpp"

namespace pitboss {

// How to do the work. Nothing here changes a result.
struct Resources {
  Backend backend = Backend::reference;
  int threads = 1;
};

// The work that was done.
struct Effort {
  Resources resources;
  double seconds = 0;
  std::uint64_t rounds = 0;
  int ranks = 1;
  bool partial = false;  // the search was cut short
  double done = 1;       // the share of the search, counting what earlier runs did

  double rounds_per_second() const { return static_cast<double>(rounds) / seconds; }
};

struct Progress {
  double done = 0;  // from 0 to 1
  Effort effort;
  double seconds_left = 0;  // 0 if unknown
};

// Calls `report` a few times a second, or after each vector of sessions if that takes longer.
Effort run(Search& search, const Resources& resources,
           const std::function<void(const Progress&)>& report = {});

struct Bookmark;
class Team;

// All that may surround a long run. Each part may be left out.
struct Supervision {
  Team* team = nullptr;
  Bookmark* bookmark = nullptr;  // where to begin; kept up to date whenever save() is called
  std::function<void(const Progress&)> report{};
  std::function<bool()> should_stop{};
  // Is called when that many seconds have run out, on being stopped, and at the end; but only if
  // something new has been played.
  std::function<void()> save{};
  std::function<double()> seconds_until_save{};
};

// Nothing if the search was stopped before it had any result.
std::optional<Effort> run_supervised(Search& search, const Resources& resources,
                                     const Supervision& supervision);

// What run() would take, judged from a moment's work on the search's next request.
struct Forecast {
  double rounds = 0;
  double seconds = 0;
  Resources resources;
  int ranks = 1;
};
// Supposes that every rank of the team is as fast as this one.
Forecast forecast(Search& search, const Resources& resources, const Supervision& supervision = {});

}  // namespace pitboss
