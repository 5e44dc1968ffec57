#include "search/checkpoint.hpp"

#include <fmt/format.h>

#include <charconv>
#include <streambuf>

#include "core/input_error.hpp"
#include "search/archive.hpp"
#include "search/checksum.hpp"

namespace pitboss {
namespace {

constexpr std::string_view kTitle = "pitboss checkpoint ";
constexpr int kFormat = 1;

// The size and checksum of the bytes that pass through it, on their way to `sink` if there is one.
class Seal final : public std::streambuf {
 public:
  explicit Seal(std::ostream* sink = nullptr) : sink_(sink) {}

  std::uint64_t size() const { return size_; }
  std::string checksum() const { return fmt::format("{:016x}", checksum_.value()); }
  // Always of one length, so that room can be left for it.
  std::string header() const {
    return fmt::format("{}{}\n{:016} {}\n", kTitle, kFormat, size_, checksum());
  }

 private:
  // A failure of the sink is left for its owner to find.
  std::streamsize xsputn(const char* bytes, std::streamsize count) override {
    checksum_.add({bytes, static_cast<std::size_t>(count)});
    size_ += count;
    if (sink_ != nullptr) sink_->write(bytes, count);
    return count;
  }

  std::ostream* sink_;
  Checksum checksum_;
  std::uint64_t size_ = 0;
};

std::string read_some(std::istream& in, std::size_t most) {
  std::string bytes(most, '\0');
  in.read(bytes.data(), static_cast<std::streamsize>(most));
  if (in.bad()) throw InputError("cannot be read");
  bytes.resize(in.gcount());
  return bytes;
}

// 0 if there is none.
std::uint64_t number_at(std::string_view text, std::size_t at) {
  std::uint64_t number = 0;
  if (at < text.size()) std::from_chars(text.data() + at, text.data() + text.size(), number);
  return number;
}

// Leaves the stream at the start of the body.
void verify(std::istream& in) {
  Seal body;
  const std::size_t header_size = body.header().size();
  const std::string header = read_some(in, header_size);
  if (header.empty()) throw InputError("is empty: it has been cut short, or is not a checkpoint");
  if (!header.starts_with(kTitle.substr(0, header.size()))) {
    throw InputError("is not a pitboss checkpoint");
  }
  if (const std::uint64_t format = number_at(header, kTitle.size()); format > kFormat) {
    throw InputError(fmt::format("has format {}, from a newer pitboss; this one reads up to {}",
                                 format, kFormat));
  }
  if (header.size() < header_size) throw InputError("is cut short");

  constexpr std::size_t kBytesAtOnce = 1 << 16;
  while (in) {
    const std::string bytes = read_some(in, kBytesAtOnce);
    body.sputn(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  }
  const std::uint64_t promised = number_at(header, header.find('\n') + 1);
  if (body.size() < promised && !header.ends_with(body.checksum() + '\n')) {
    throw InputError(fmt::format("is cut short: it has {} of its {} bytes",
                                 header_size + body.size(), header_size + promised));
  }
  if (header != body.header()) {
    throw InputError("has been altered or damaged: its checksum is wrong");
  }
  in.clear();
  in.seekg(static_cast<std::streamoff>(header_size));
}

// With a right checksum, only a fault of the writer's can make this fail.
template <class Read>
void read_body(const Read& read) {
  try {
    read();
  } catch (const std::exception& error) {
    throw InputError(fmt::format("does not hold this search's state ({})", error.what()));
  }
}

}  // namespace

void write_checkpoint(std::ostream& out, const Identity& identity, const Bookmark& bookmark,
                      Search& search) {
  Seal seal(&out);
  out << seal.header();
  std::ostream sealed(&seal);
  cereal::PortableBinaryOutputArchive body(sealed);
  body(identity, bookmark);
  Archive archive(body);
  search.transfer(archive);
  out.seekp(0) << seal.header();
}

struct CheckpointReader::Source {
  explicit Source(std::istream& stream) : in(stream), body(stream) {}

  std::istream& in;
  cereal::PortableBinaryInputArchive body;
};

CheckpointReader::CheckpointReader(std::istream& in) {
  verify(in);
  read_body([&] {
    source_ = std::make_unique<Source>(in);
    source_->body(identity_, bookmark_);
  });
}

CheckpointReader::~CheckpointReader() = default;

void CheckpointReader::restore(Search& search) {
  read_body([&] {
    Archive archive(source_->body);
    search.transfer(archive);
    if (source_->in.peek() != std::istream::traits_type::eof()) {
      throw std::length_error("there is more of it");
    }
  });
}

}  // namespace pitboss
