#pragma once

#include <filesystem>
#include <functional>
#include <ostream>
#include <string>
#include <string_view>

namespace pitboss {

// Writes to standard output, and throws if that fails.
void print(std::string_view text);

// A file that is written whole or not at all, or standard output for "-".
class OutputFile {
 public:
  // Throws InputError, naming `flag`, if the file could not be written. Changes nothing.
  OutputFile(std::string flag, const std::string& name);

  const std::string& flag() const { return flag_; }
  bool is_standard_output() const { return path_.empty(); }
  bool is_replaceable() const { return replaceable_; }
  // With links followed.
  const std::filesystem::path& path() const { return path_; }
  bool would_replace(const std::filesystem::path& other) const;
  bool clashes_with(const OutputFile& other) const;

  // `temporary` is a name in the same folder, by default one of this process's own.
  void write(const std::function<void(std::ostream&)>& contents,
             std::filesystem::path temporary = {}) const;

 private:
  std::filesystem::path temporary_path() const;

  std::string flag_;
  std::filesystem::path path_;
  bool replaceable_ = false;  // devices and pipes are written in place
};

}  // namespace pitboss
