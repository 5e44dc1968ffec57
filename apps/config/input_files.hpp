// Reads configs, charts and indices, and remembers what they held.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

namespace pitboss {

struct Config;

// Throws InputError if the file cannot be read, or is over 1 MiB.
std::string read_input(const std::filesystem::path& path);
// The same, for a file that a key names. The error says where the key was set.
std::string read_input(const std::filesystem::path& path, const Config& config,
                       const std::string& key);

// Of all that read_input() has read, as it was then.
const std::map<std::filesystem::path, std::uint64_t>& checksums_of_inputs();

}  // namespace pitboss
