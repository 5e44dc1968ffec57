// What ranks say to each other. Rank 0 leads. In a stage its order goes down a tree, with the first
// sessions for each rank; each then claims more until it is granted none; and the tallies are added
// up the same tree. All ranks run one build, so nothing here need last from release to release.
#pragma once

#include <cereal/archives/binary.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>

#include "search/cluster/network.hpp"
#include "search/cluster/team.hpp"

namespace pitboss {

template <class... Fields>
std::string encode(const Fields&... fields) {
  std::ostringstream out;
  cereal::BinaryOutputArchive{out}(fields...);
  return std::move(out).str();
}

template <class... Fields>
void decode(std::string bytes, Fields&... fields) {
  std::istringstream in(std::move(bytes));
  cereal::BinaryInputArchive{in}(fields...);
}

template <class Cereal>
void serialize(Cereal& archive, SessionRange& sessions) {
  archive(sessions.begin, sessions.end);
}

// A request as another rank receives it. No bytes in place of one mean that the run is over.
class Order {
 public:
  static std::string write(const Request& request, const Wishes& wishes,
                           const std::vector<SessionRange>& first_grants);
  explicit Order(std::string bytes);
  Order(const Order&) = delete;
  Order& operator=(const Order&) = delete;

  Request request;
  Wishes wishes;
  std::vector<SessionRange> first_grants;  // by rank; some may be empty

 private:
  std::vector<std::vector<Chart>> candidates_;  // of each job
};

struct Claim {
  Appetite appetite;
  std::uint64_t rounds = 0;  // played since the last claim
  int signal = 0;            // that the rank has caught
  std::string failure;       // empty if all is well
  bool bad_input = false;    // the failure was an InputError

  template <class Cereal>
  void serialize(Cereal& archive) {
    archive(appetite.speed, appetite.fewest, appetite.worthwhile, rounds, signal, failure,
            bad_input);
  }
};

// In a binomial tree: a rank's parent is itself without its lowest bit.
constexpr int parent_of(int rank) { return rank & (rank - 1); }
// Those with the most descendants first.
std::vector<int> children_of(const Network& network);

void pass_down(Network& network, std::string_view order);
// Adds the tallies of all the ranks below this one. Gives the size of the largest message.
std::size_t add_from_below(Network& network, std::span<Tally> tallies);

}  // namespace pitboss
