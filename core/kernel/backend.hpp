#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace pitboss {

// The ways to run a job, slowest first. They all give the same tallies.
enum class Backend : std::uint8_t { reference, portable, neon, avx2, avx512bw, avx512 };

inline constexpr std::array<std::string_view, 6> kBackendNames = {
    "reference", "portable", "neon", "avx2", "avx512bw", "avx512"};

constexpr std::string_view name(Backend backend) {
  return kBackendNames[static_cast<int>(backend)];
}

bool is_built(Backend backend);
// Built, and this machine can run it.
bool is_available(Backend backend);

std::vector<Backend> built_backends();
std::vector<Backend> available_backends();
Backend fastest_cpu_backend();

}  // namespace pitboss
