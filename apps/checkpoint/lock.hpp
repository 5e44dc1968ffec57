#pragma once

#include <cstdint>
#include <filesystem>

namespace pitboss {

// An exclusive lock on a file that exists only for that. The system lifts it when the process ends,
// however it ends.
class Lock {
 public:
  enum class State : std::uint8_t { held, busy, unsupported };

  // Waits a moment for a holder that is just ending. Throws std::system_error.
  explicit Lock(std::filesystem::path path);
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock();

  State state() const { return state_; }

 private:
  State attempt();

  std::filesystem::path path_;
  int descriptor_ = -1;
  State state_ = State::busy;
};

}  // namespace pitboss
