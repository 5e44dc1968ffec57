// The plots that suit a result, as data for plots.js. However large the result, they stay small.
#pragma once

#include <cstddef>
#include <string>

#include "apps/report/findings.hpp"

namespace pitboss {

// A list. Each has a `kind`, a `title`, a `note`, and whatever its kind needs.
Json plots_of(const Findings& findings);

// Those of a sweep's ranking and of its search.
void add_sweep_plots(Json& plots, const Findings& findings);

// `unit` is "money", "share", "count" or "plain".
inline Json axis(const std::string& title, const char* unit = "plain") {
  return {{"title", title}, {"unit", unit}};
}

inline Json plot(const char* kind, const std::string& title, const std::string& note, Json parts) {
  parts.update({{"kind", kind}, {"title", title}, {"note", note}});
  return parts;
}

// Taking every so many of `all` leaves at most `most`.
inline std::size_t stride_for(std::size_t all, std::size_t most) { return all / (most + 1) + 1; }

}  // namespace pitboss
