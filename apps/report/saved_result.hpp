// A result that --json wrote. Its entries stay in the file, since there may be a million.
#pragma once

#include <cstddef>
#include <functional>
#include <istream>
#include <memory>
#include <string>
#include <vector>

#include "apps/report/findings.hpp"

namespace pitboss {

class SavedResult {
 public:
  // Throws InputError if the file cannot be read, is not ours, is damaged or is of a newer format.
  explicit SavedResult(std::string path);
  SavedResult(const SavedResult&) = delete;
  SavedResult& operator=(const SavedResult&) = delete;
  ~SavedResult() = default;

  const std::string& path() const { return path_; }
  // Its config has read none of the files that it names, and its backend need not be here.
  const Findings& findings() const { return findings_; }

  // Runs `work`, and blames the file for any field that is missing or of the wrong kind.
  void blame(const std::function<void()>& work) const;

 private:
  void open();
  void scan();
  void check_format() const;
  void load_config();
  Json entry(std::size_t index) const;
  [[noreturn]] void refuse_damaged(const std::string& cause) const;

  struct Extent {
    std::streamoff begin;
    std::streamoff end;
  };

  std::string path_;
  std::unique_ptr<std::istream> in_;
  mutable std::streamoff position_ = -1;  // of in_, if known
  std::vector<Extent> extents_;           // one for each entry
  Config config_;
  Findings findings_;
};

}  // namespace pitboss
