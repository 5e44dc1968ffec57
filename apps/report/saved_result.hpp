// A result that --json wrote. Its entries stay in the file, since there may be a million.
#pragma once

#include <functional>
#include <istream>
#include <memory>
#include <string>

#include "apps/report/findings.hpp"
#include "apps/report/outline.hpp"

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
  std::string text_of(Extent extent) const;
  [[noreturn]] void refuse_damaged(const std::string& cause) const;

  std::string path_;
  std::unique_ptr<std::istream> in_;
  mutable std::streamoff position_ = -1;  // of in_, if known
  Outline outline_;
  Config config_;
  Findings findings_;
};

}  // namespace pitboss
