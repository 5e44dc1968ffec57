#pragma once

#include <filesystem>
#include <functional>
#include <ostream>
#include <string>
#include <string_view>

namespace pitboss {

// Reads a config or a chart. Throws InputError if it cannot be read, or is over 1 MiB.
std::string read_input(const std::filesystem::path& path);

// Writes to standard output, and throws if that fails.
void print(std::string_view text);

// A file that is written whole or not at all, or standard output for "-".
class OutputFile {
 public:
  // Throws InputError, naming `flag`, if the file could not be written. Changes nothing.
  OutputFile(std::string flag, const std::string& name);

  const std::string& flag() const { return flag_; }
  bool is_standard_output() const { return path_.empty(); }
  bool would_replace(const std::filesystem::path& other) const;
  bool clashes_with(const OutputFile& other) const;

  void write(const std::function<void(std::ostream&)>& contents) const;

 private:
  std::filesystem::path temporary_path() const;

  std::string flag_;
  std::filesystem::path path_;
  bool replaceable_ = false;  // devices and pipes are written in place
};

}  // namespace pitboss
