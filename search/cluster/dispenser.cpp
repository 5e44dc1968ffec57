#include "search/cluster/dispenser.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace pitboss {

Dispenser::Dispenser(SessionRange sessions, double work_per_session, double seconds,
                     std::vector<double>& speeds)
    : left_(sessions),
      size_(sessions.size()),
      work_per_session_(work_per_session),
      seconds_(seconds),
      speeds_(speeds),
      known_speed_(std::accumulate(speeds.begin(), speeds.end(), 0.0)),
      unknown_speeds_(std::ranges::count(speeds, 0.0)) {}

SessionRange Dispenser::take(int rank, const Appetite& appetite) {
  const std::scoped_lock lock(mutex_);
  const double share = share_of(rank, appetite.speed);
  const double seconds = seconds_ - stopwatch_.seconds();
  // However short the time, a stage plays something.
  if (closed_ || (seconds <= 0 && left_.size() < size_)) return {};

  // Taking half of its due leaves room to make up for a speed that was misjudged.
  const double due = share * static_cast<double>(left_.size()) / (speeds_.size() > 1 ? 2 : 1);
  const double worthwhile =
      std::min(static_cast<double>(appetite.worthwhile), share * static_cast<double>(size_));
  const double in_time = std::min(kSecondsPerStep, seconds) * appetite.speed / work_per_session_;
  const double wanted =
      std::max(std::min(std::max(due, worthwhile), in_time), static_cast<double>(appetite.fewest));

  const std::uint64_t vectors = (left_.begin + std::llround(wanted) + kBatches - 1) / kBatches;
  const std::uint64_t end = std::min(left_.end, vectors * kBatches);
  return {std::exchange(left_.begin, end), end};
}

void Dispenser::close() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
}

SessionRange Dispenser::left() const {
  const std::scoped_lock lock(mutex_);
  return left_;
}

// A rank that has not been heard from is taken to be like this one.
double Dispenser::share_of(int rank, double speed) {
  const double before = std::exchange(speeds_[rank], speed);
  known_speed_ += speed - before;
  if (before == 0) --unknown_speeds_;
  return speed / (known_speed_ + static_cast<double>(unknown_speeds_) * speed);
}

}  // namespace pitboss
