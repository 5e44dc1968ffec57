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
#include "search/soundness.hpp"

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
  require_sound(!bytes.empty());
  tally = std::move(unpack_checked(bytes, 1).front());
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

// cereal's own loaders trust the file: they put any byte in a bool, and allocate whatever length it
// claims. These read the same bytes, and grow only as the bytes arrive.

inline void load(PortableBinaryInputArchive& archive, bool& flag) {
  std::uint8_t byte = 0;
  archive(byte);
  pitboss::require_sound(byte <= 1);
  flag = byte == 1;
}

inline void load(PortableBinaryInputArchive& archive, std::string& text) {
  constexpr size_type kBytesAtOnce = 1 << 16;
  size_type size = 0;
  archive(make_size_tag(size));
  for (text.clear(); text.size() < size;) {
    const std::size_t at = text.size();
    text.resize(std::min(size, at + kBytesAtOnce));
    archive(binary_data(&text[at], text.size() - at));
  }
}

template <class Item>
void load(PortableBinaryInputArchive& archive, std::vector<Item>& items) {
  size_type size = 0;
  archive(make_size_tag(size));
  for (items.clear(); items.size() < size;) archive(items.emplace_back());
}

}  // namespace cereal
