#include "apps/output/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <iostream>
#include <system_error>
#include <utility>

#include "core/input_error.hpp"

namespace pitboss {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_to_write(const std::string& name) {
  throw std::system_error(errno, std::generic_category(), "cannot write " + name);
}

void write_stream(std::ostream& out, const std::string& name,
                  const std::function<void(std::ostream&)>& contents) {
  if (out) contents(out);
  if (!out.flush()) fail_to_write(name);
}

bool sync_to_disk(const fs::path& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return false;
  const bool synced = ::fsync(descriptor) == 0;
  ::close(descriptor);
  return synced;
}

bool is_open_descriptor(const fs::path& path) { return path.string().starts_with("/proc/"); }

// Follows links, even to a file that is not there yet. It stops at a name for an open descriptor,
// such as /dev/stderr leads to: the file behind that is someone's log, and not ours to replace.
fs::path resolved(fs::path path) {
  constexpr int kMostLinks = 40;
  std::error_code ignored;  // opening the file reports the cause
  for (int link = 0; link < kMostLinks; ++link) {
    const fs::path folder = fs::canonical(fs::absolute(path).parent_path(), ignored);
    if (!folder.empty()) path = folder / path.filename();
    if (is_open_descriptor(path) || !fs::is_symlink(path, ignored)) break;
    path = folder / fs::read_symlink(path);
  }
  return path;
}

}  // namespace

void print(std::string_view text) {
  write_stream(std::cout, "standard output", [text](std::ostream& out) { out << text; });
}

OutputFile::OutputFile(std::string flag, const std::string& name) : flag_(std::move(flag)) {
  const auto refuse = [&](std::string_view cause) {
    throw InputError(
        fmt::format("{}: cannot write '{}': {}; choose another path", flag_, name, cause));
  };
  if (name == "-") return;
  if (name.empty()) refuse("the name is empty");
  std::error_code unknown;
  const fs::file_status status = fs::status(name, unknown);
  if (!fs::status_known(status)) refuse(unknown.message());
  if (fs::is_directory(status)) refuse("it is a folder");
  if (fs::exists(status) && ::access(name.c_str(), W_OK) != 0) refuse(std::strerror(errno));
  path_ = resolved(name);
  replaceable_ = !is_open_descriptor(path_) && (!fs::exists(status) || fs::is_regular_file(status));
  if (path_ == resolved("/dev/stdout")) path_.clear();
  if (is_open_descriptor(path_) && !fs::exists(status)) refuse("it is not open");
  if (!replaceable_) return;
  if (!std::ofstream(temporary_path())) refuse(std::strerror(errno));
  fs::remove(temporary_path());
}

bool OutputFile::would_replace(const fs::path& other) const {
  return replaceable_ && path_ == resolved(other);
}

bool OutputFile::clashes_with(const OutputFile& other) const {
  return path_ == other.path_ && (replaceable_ || is_standard_output());
}

void OutputFile::write(const std::function<void(std::ostream&)>& contents,
                       fs::path temporary) const {
  if (is_standard_output()) return write_stream(std::cout, "standard output", contents);
  if (temporary.empty()) temporary = temporary_path();
  const fs::path written = replaceable_ ? temporary : path_;
  std::ofstream out(written, replaceable_ ? std::ios::out : std::ios::app);
  if (!replaceable_) return write_stream(out, path_.string(), contents);
  try {
    write_stream(out, path_.string(), contents);
    if (!sync_to_disk(written)) fail_to_write(path_.string());
    if (fs::exists(path_)) fs::permissions(written, fs::status(path_).permissions());
    fs::rename(written, path_);
    // This makes the new name last, on those file systems that can.
    sync_to_disk(path_.parent_path());
  } catch (...) {
    std::error_code ignored;
    fs::remove(written, ignored);
    throw;
  }
}

fs::path OutputFile::temporary_path() const {
  return path_.parent_path() / fmt::format(".pitboss-{}.tmp", ::getpid());
}

}  // namespace pitboss
