#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "core/kernel/backend.hpp"

namespace pitboss::test {

// A test that runs once for each backend, and is skipped for those that this machine lacks.
class BackendTest : public testing::TestWithParam<Backend> {
 protected:
  void SetUp() override {
    if (!is_available(GetParam())) GTEST_SKIP() << "this machine cannot run it";
  }
};

inline std::vector<Backend> built_backends_but(const std::vector<Backend>& left_out) {
  std::vector<Backend> backends = built_backends();
  for (const Backend backend : left_out) std::erase(backends, backend);
  return backends;
}

inline std::string backend_name(const testing::TestParamInfo<Backend>& info) {
  return std::string(name(info.param));
}

}  // namespace pitboss::test
