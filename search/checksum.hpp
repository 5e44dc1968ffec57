#pragma once

#include <boost/crc.hpp>
#include <cstdint>
#include <string_view>

namespace pitboss {

// CRC-64/XZ.
class Checksum {
 public:
  void add(std::string_view bytes) { crc_.process_bytes(bytes.data(), bytes.size()); }
  // The lowest byte first, on any machine.
  void add_number(std::uint64_t number) {
    for (int byte = 0; byte < 8; ++byte) {
      crc_.process_byte(static_cast<unsigned char>(number >> 8 * byte));
    }
  }

  std::uint64_t value() const { return crc_.checksum(); }

 private:
  boost::crc_optimal<64, 0x42f0e1eba9ea3693, UINT64_MAX, UINT64_MAX, true, true> crc_;
};

}  // namespace pitboss
