// Saves and restores a search's state with one list of its fields. Checkpoints outlive a release,
// so a list that has been released must still be read as it was.
#pragma once

#include <cereal/archives/portable_binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

#include "core/game/thresholds.hpp"
#include "core/stats/estimate.hpp"
#include "search/packing.hpp"

namespace pitboss {

class Archive {
 public:
  explicit Archive(cereal::PortableBinaryOutputArchive& out) : out_(&out) {}
  explicit Archive(cereal::PortableBinaryInputArchive& in) : in_(&in) {}

  bool restoring() const { return in_ != nullptr; }

  // A struct among the fields lists its own in a member template, serialize(archive).
  template <class... Fields>
  void operator()(Fields&... fields) {
    if (restoring()) {
      (*in_)(fields...);
    } else {
      (*out_)(fields...);
    }
  }

 private:
  cereal::PortableBinaryOutputArchive* out_ = nullptr;
  cereal::PortableBinaryInputArchive* in_ = nullptr;
};

template <class Cereal>
void serialize(Cereal& archive, Thresholds& thresholds) {
  archive(thresholds.hard, thresholds.soft);
}

template <class Cereal>
void serialize(Cereal& archive, Estimate& estimate) {
  archive(estimate.sessions, estimate.rounds, estimate.mean, estimate.mean_se, estimate.variance,
          estimate.p_ahead, estimate.ev_per_round, estimate.ev_per_round_se, estimate.sd_per_round);
}

template <class Cereal>
void save(Cereal& archive, const Tally& tally) {
  archive(pack({&tally, 1}));
}

template <class Cereal>
void load(Cereal& archive, Tally& tally) {
  std::string bytes;
  archive(bytes);
  tally = {};
  add_packed(bytes, {&tally, 1});
}

}  // namespace pitboss

namespace cereal {

template <class Cereal>
void serialize(Cereal& archive, pitboss::Int128& number) {
  auto high = static_cast<std::int64_t>(number >> 64);
  auto low = static_cast<std::uint64_t>(number);
  archive(high, low);
  number = pitboss::Int128{high} << 64 | low;
}

}  // namespace cereal
