#pragma once

#include <cstdint>

namespace pitboss {

using Int128 = __int128;

// Sessions are dealt out to batches in turn. Comparing the batches gives the error of any figure.
inline constexpr int kBatches = 64;
constexpr int batch_of(std::uint64_t session) { return static_cast<int>(session % kBatches); }

}  // namespace pitboss
