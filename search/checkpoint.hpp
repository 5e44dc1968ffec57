// The checkpoint format: see docs/checkpoints.md. Every later release must read what this writes.
#pragma once

#include <istream>
#include <memory>
#include <ostream>
#include <string>
#include <vector>

#include "search/bookmark.hpp"

namespace pitboss {

// One thing on which a run's results depend.
struct Fact {
  std::string name;
  std::string value;
  bool is_default = false;  // and so agrees with a release that does not know of it

  template <class Cereal>
  void serialize(Cereal& archive) {
    archive(name, value, is_default);
  }
};
using Identity = std::vector<Fact>;

// The stream must be able to seek.
void write_checkpoint(std::ostream& out, const Identity& identity, const Bookmark& bookmark,
                      Search& search);

// Errors are InputErrors that read on from the file's name: "is cut short".
class CheckpointReader {
 public:
  // Checks the whole stream, which must be able to seek and must outlive the reader.
  explicit CheckpointReader(std::istream& in);
  ~CheckpointReader();

  const Identity& identity() const { return identity_; }
  const Bookmark& bookmark() const { return bookmark_; }
  // Call it once, for a search of the same identity.
  void restore(Search& search);

 private:
  struct Source;

  std::unique_ptr<Source> source_;
  Identity identity_;
  Bookmark bookmark_;
};

}  // namespace pitboss
