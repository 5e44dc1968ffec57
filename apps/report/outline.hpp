// Finds the parts of a saved result without holding them, and refuses text that is past a limit.
#pragma once

#include <exception>
#include <istream>
#include <optional>
#include <string>
#include <vector>

namespace pitboss {

struct Extent {
  std::streamoff begin = 0;
  std::streamoff end = 0;

  std::streamoff size() const { return end - begin; }
};

struct Outline {
  Extent whole;
  std::optional<Extent> results;  // what lies between the brackets of that list
  std::vector<Extent> entries;
};

// The stream must be able to seek. Throws InputError, with the cause, unless it holds JSON within
// the limits.
Outline outline_of(std::istream& in);

// The JSON library's message, without its "[json.exception.parse_error.101] " or the text it
// quotes.
std::string json_fault(const std::exception& error);

}  // namespace pitboss
