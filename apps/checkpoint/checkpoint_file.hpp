// The file of run.checkpoint.
#pragma once

#include <optional>
#include <string>

#include "apps/checkpoint/lock.hpp"
#include "apps/commands/context.hpp"
#include "search/checkpoint.hpp"
#include "search/stopwatch.hpp"

namespace pitboss {

class CheckpointFile {
 public:
  // Claims the file, and restores the search from it or else begins it. A dry run only reads.
  // Throws InputError, with the file untouched, if it is not this run's to go on from.
  CheckpointFile(const Context& context, Search& search);

  const std::string& name() const { return name_; }
  Bookmark& bookmark() { return bookmark_; }

  double seconds_until_save() const { return interval_ - since_save_.seconds(); }
  // A failure leaves the last good checkpoint, and is reported but not thrown: the run can go on.
  void save();
  bool last_save_failed() const { return last_save_failed_; }

 private:
  std::filesystem::path beside(std::string_view ending) const;
  void claim();
  void resume();
  void write();

  const Context& context_;
  Search& search_;
  std::string name_;
  OutputFile file_;
  Identity identity_;
  Bookmark bookmark_;
  std::optional<Lock> lock_;
  double interval_ = 0;  // seconds
  Stopwatch since_save_;
  bool last_save_failed_ = false;
};

}  // namespace pitboss
