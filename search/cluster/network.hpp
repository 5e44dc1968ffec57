// How ranks reach each other. MPI is behind this, in a module that is loaded only under a launcher.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace pitboss {

enum class Topic : std::uint8_t { hello, allotment, order, claim, grant, tallies };

struct Message {
  int from = 0;
  std::string bytes;
};

// Any thread may use it, but one at a time. A failure of the network ends every rank.
class Network {
 public:
  virtual ~Network() = default;

  virtual int rank() const = 0;
  virtual int size() const = 0;

  // May wait until the other rank receives it.
  virtual void send(int to, Topic topic, std::string_view bytes) = 0;
  virtual std::optional<Message> try_receive(Topic topic) = 0;
  // Ends every rank, wherever it is.
  virtual void abort(int status) = 0;
};

// Waits for a message, and leaves the core to others meanwhile.
Message receive(Network& network, Topic topic);

// What the MPI module exports, under the name kMpiModuleSymbol.
struct MpiModule {
  const char* version;  // of pitboss
  bool is_open_mpi;
  std::unique_ptr<Network> (*connect)();
};
inline constexpr const char* kMpiModuleSymbol = "pitboss_mpi_module";

}  // namespace pitboss
