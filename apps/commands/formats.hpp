// The files that a result can be written to.
#pragma once

#include <cstddef>
#include <cstdint>
#include <ostream>
#include <span>
#include <string_view>

#include "apps/output/result.hpp"

namespace pitboss {

struct Findings;

// All that a file is made from.
struct Publication {
  const Findings& findings;
  const Result& result;  // has what the findings lack, for --chart-out and the like
  std::size_t page_rows;
};

struct Format {
  // What becomes of the result of a run that was cut short: the file says so, or is not written.
  enum class IfPartial : std::uint8_t { marked, withheld };

  std::string_view flag;  // "json"
  IfPartial if_partial;
  void (*write)(std::ostream& out, const Publication& publication);
};

std::span<const Format> formats();

}  // namespace pitboss
