#pragma once

#include <functional>
#include <string>

#include "search/driver.hpp"

namespace pitboss {

// One line on standard error that rewrites itself, and is gone at the end. Only a terminal gets it;
// but with `logged` anything else gets a line each minute.
class ProgressLine {
 public:
  ProgressLine(bool wanted, bool logged);
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  // `status` may be empty.
  void show(const Progress& progress, const std::function<std::string()>& status);

 private:
  bool terminal_;
  bool enabled_;
  double shown_at_ = 0;  // seconds into the run
};

// A line on standard error, even with --quiet. It takes the place of any progress line.
void warn(const std::string& message);

}  // namespace pitboss
