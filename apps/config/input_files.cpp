#include "apps/config/input_files.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <fstream>

#include "apps/config/config.hpp"
#include "core/input_error.hpp"
#include "search/checksum.hpp"

namespace pitboss {
namespace {

namespace fs = std::filesystem;

std::map<fs::path, std::uint64_t>& inputs_read() {
  static std::map<fs::path, std::uint64_t> checksums;
  return checksums;
}

}  // namespace

std::string read_input(const fs::path& path) {
  constexpr std::streamsize kMostBytes = 1 << 20;
  std::ifstream in(path, std::ios::binary);
  std::string text(kMostBytes + 1, '\0');
  in.read(text.data(), kMostBytes + 1);
  if (in.gcount() > kMostBytes) {
    throw InputError(path.string() +
                     ": over 1 MiB, too large for a config, a chart or indices; check the name");
  }
  if (!in.eof()) {
    throw InputError(
        fmt::format("cannot read {}: {}; check the path", path.string(), std::strerror(errno)));
  }
  text.resize(in.gcount());
  Checksum checksum;
  checksum.add(text);
  inputs_read()[path] = checksum.value();
  return text;
}

std::string read_input(const fs::path& path, const Config& config, const std::string& key) {
  try {
    return read_input(path);
  } catch (const InputError& error) {
    config.refuse(key, error.what());
  }
}

const std::map<fs::path, std::uint64_t>& checksums_of_inputs() { return inputs_read(); }

}  // namespace pitboss
