#include "search/cluster/protocol.hpp"

#include <algorithm>
#include <type_traits>

#include "search/packing.hpp"

namespace pitboss {
namespace {

template <class Flat>
auto bytes_of(Flat* first, std::size_t count) {
  static_assert(std::is_trivially_copyable_v<Flat>);
  return cereal::BinaryData<Flat*>(+first, count * sizeof(Flat));
}

}  // namespace

std::string Order::write(const Request& request, const Wishes& wishes,
                         const std::vector<SessionRange>& first_grants) {
  std::ostringstream out;
  cereal::BinaryOutputArchive archive(out);
  archive(wishes.backend, wishes.threads, request.sessions, request.jobs.size(), first_grants);
  for (const Job& job : request.jobs) {
    archive(bytes_of(&job, 1), bytes_of(job.candidates.data(), job.candidates.size()));
  }
  return std::move(out).str();
}

Order::Order(std::string bytes) {
  std::istringstream in(std::move(bytes));
  cereal::BinaryInputArchive archive(in);
  std::size_t jobs = 0;
  archive(wishes.backend, wishes.threads, request.sessions, jobs, first_grants);
  request.jobs.resize(jobs);
  for (Job& job : request.jobs) {
    archive(bytes_of(&job, 1));
    std::vector<Chart>& charts = candidates_.emplace_back(job.candidates.size());
    archive(bytes_of(charts.data(), charts.size()));
    job.candidates = charts;
  }
}

std::vector<int> children_of(const Network& network) {
  const int rank = network.rank();
  std::vector<int> children;
  for (int bit = 1; (rank & bit) == 0 && rank + bit < network.size(); bit *= 2) {
    children.insert(children.begin(), rank + bit);
  }
  return children;
}

void pass_down(Network& network, std::string_view order) {
  for (const int child : children_of(network)) network.send(child, Topic::order, order);
}

std::size_t add_from_below(Network& network, std::span<Tally> tallies) {
  std::size_t largest = 0;
  for (std::size_t waiting = children_of(network).size(); waiting > 0; --waiting) {
    const Message message = receive(network, Topic::tallies);
    add_packed(message.bytes, tallies);
    largest = std::max(largest, message.bytes.size());
  }
  return largest;
}

}  // namespace pitboss
