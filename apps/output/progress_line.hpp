#pragma once

#include <string>

#include "search/driver.hpp"

namespace pitboss {

// One line on standard error that rewrites itself, and is gone at the end. Only a terminal gets it.
class ProgressLine {
 public:
  explicit ProgressLine(bool wanted);
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  void show(const Progress& progress, const std::string& status);

 private:
  bool enabled_;
  double shown_at_ = 0;  // seconds into the run
};

}  // namespace pitboss
