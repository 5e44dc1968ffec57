// What the driver knows that the search has not yet been told. With the search's own state it makes
// a checkpoint.
#pragma once

#include <cstdint>
#include <vector>

#include "search/search.hpp"

namespace pitboss {

// The sessions of a request that have been played: always its first ones.
struct Prefix {
  std::uint64_t request = 0;  // its fingerprint
  std::uint64_t end = 0;
  std::vector<Tally> tallies;

  template <class Cereal>
  void serialize(Cereal& archive) {
    archive(request, end, tallies);
  }
};

struct Bookmark {
  // Usually one at most. An extended search may first go back to earlier work.
  std::vector<Prefix> prefixes;
  std::uint64_t furthest = 0;  // no session from this number on has been played for the report

  // Removes and gives what has been played of this request, which may be nothing.
  Prefix take(const Request& request);
  void put(const Request& request, Prefix prefix);

  template <class Cereal>
  void serialize(Cereal& archive) {
    archive(prefixes, furthest);
  }
};

}  // namespace pitboss
