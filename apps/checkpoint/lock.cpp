#include "apps/checkpoint/lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <system_error>
#include <thread>
#include <utility>

namespace pitboss {

Lock::Lock(std::filesystem::path path) : path_(std::move(path)) {
  constexpr int kRetries = 10;
  state_ = attempt();
  for (int retry = 0; retry < kRetries && state_ == State::busy; ++retry) {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    state_ = attempt();
  }
}

Lock::~Lock() {
  if (state_ != State::busy) ::unlink(path_.c_str());
  ::close(descriptor_);
}

Lock::State Lock::attempt() {
  if (descriptor_ >= 0) ::close(descriptor_);
  descriptor_ = ::open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
  if (descriptor_ < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + path_.string());
  }
  if (::flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
    return errno == EWOULDBLOCK ? State::busy : State::unsupported;
  }
  // The last holder may have removed the file since it was opened.
  struct stat opened {};
  struct stat named {};
  const bool same = ::fstat(descriptor_, &opened) == 0 && ::stat(path_.c_str(), &named) == 0 &&
                    opened.st_ino == named.st_ino;
  return same ? State::held : State::busy;
}

}  // namespace pitboss
