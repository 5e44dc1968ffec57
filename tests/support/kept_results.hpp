// The results that a release wrote, to compare with today's.
#pragma once

#include <fstream>
#include <nlohmann/json.hpp>
#include <string>

#include "tests/support/reference.hpp"

namespace pitboss::test {

inline nlohmann::json results_of_020(const std::string& name) {
  return nlohmann::json::parse(std::ifstream(data_path("results-0.2.0/" + name + ".json")))
      .at("results");
}

// Another maths library may change the last digit of a real number. What is left still pins the
// cards, the play and the order of a ranking.
inline nlohmann::json without_reals(nlohmann::json value) {
  if (value.is_number_float()) return nullptr;
  if (!value.is_structured()) return value;
  for (nlohmann::json& part : value) part = without_reals(part);
  return value;
}

}  // namespace pitboss::test
