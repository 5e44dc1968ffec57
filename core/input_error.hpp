#pragma once

#include <stdexcept>

namespace pitboss {

// A fault in what the user supplied. Its message says where, what is wrong, and the remedy.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace pitboss
