#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pitboss {

// The ways to run a job, slowest first. They all give the same tallies.
enum class Backend : std::uint8_t {
  reference,
  portable,
  neon,
  ssse3,
  avx2,
  avx512bw,
  avx512,
  cuda
};

inline constexpr std::array<std::string_view, 8> kBackendNames = {
    "reference", "portable", "neon", "ssse3", "avx2", "avx512bw", "avx512", "cuda"};

constexpr std::string_view name(Backend backend) {
  return kBackendNames[static_cast<int>(backend)];
}

bool is_built(Backend backend);
// Why it cannot run here, and the remedy; nothing if it can. Asking about a GPU wakes its driver.
std::optional<std::string> obstacle_to(Backend backend);
inline bool is_available(Backend backend) { return !obstacle_to(backend); }

std::vector<Backend> built_backends();
std::vector<Backend> available_backends();
Backend fastest_cpu_backend();

}  // namespace pitboss
