// The Network on MPI. This is a module of its own, so that the program needs MPI only under a
// launcher. MPI's default is that any failed call ends the job, so no result is checked.
#include <mpi.h>

#include <climits>
#include <stdexcept>

#include "search/cluster/network.hpp"

namespace pitboss {
namespace {

class MpiNetwork final : public Network {
 public:
  MpiNetwork() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
    if (provided < MPI_THREAD_SERIALIZED) {
      throw std::runtime_error("this MPI was built without threads; use one that has them");
    }
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
  }
  MpiNetwork(const MpiNetwork&) = delete;
  MpiNetwork& operator=(const MpiNetwork&) = delete;
  ~MpiNetwork() override { MPI_Finalize(); }

  int rank() const override { return rank_; }
  int size() const override { return size_; }

  void send(int to, Topic topic, std::string_view bytes) override {
    if (bytes.size() > INT_MAX) throw std::length_error("a message between ranks is over 2 GiB");
    MPI_Send(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, to, static_cast<int>(topic),
             MPI_COMM_WORLD);
  }

  std::optional<Message> try_receive(Topic topic) override {
    int found = 0;
    MPI_Status status;
    // A probe that finds nothing lets MPI take in what has arrived, and the next one sees that.
    for (int probe = 0; probe < 2 && found == 0; ++probe) {
      MPI_Iprobe(MPI_ANY_SOURCE, static_cast<int>(topic), MPI_COMM_WORLD, &found, &status);
    }
    if (found == 0) return std::nullopt;
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    Message message{status.MPI_SOURCE, std::string(size, '\0')};
    MPI_Recv(message.bytes.data(), size, MPI_BYTE, message.from, status.MPI_TAG, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    return message;
  }

  void abort(int status) override { MPI_Abort(MPI_COMM_WORLD, status); }

 private:
  int rank_ = 0;
  int size_ = 1;
};

#ifdef OPEN_MPI
constexpr bool kIsOpenMpi = true;
#else
constexpr bool kIsOpenMpi = false;
#endif

std::unique_ptr<Network> connect() { return std::make_unique<MpiNetwork>(); }

}  // namespace

extern "C" const MpiModule pitboss_mpi_module = {PITBOSS_VERSION, kIsOpenMpi, connect};

}  // namespace pitboss
