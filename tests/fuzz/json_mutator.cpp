#include "tests/fuzz/json_mutator.hpp"

#include <nlohmann/json.hpp>
#include <random>

#include "apps/output/json_fwd.hpp"

namespace pitboss::test {
namespace {

const Json& awkward_values() {
  static const Json values = Json::parse(R"([
    null, true, false, 0, 1, -1, 2, 22, 64, 1000, -0.0, 0.5, 1e-320, 1e18, 1e308, -1e308, 2147483647,
    -2147483648, 4294967296, 18446744073709551615, -9223372036854775808, "", "1|2", "infinite", "best",
    "ko", "sweep", "simulate", "ramp", "</script>{}", "é\u0000", [], [[]], [null], [0], {}, [{}]])");
  return values;
}

Json& any_child(Json& parent, std::minstd_rand& random) {
  return *std::next(parent.begin(), static_cast<std::ptrdiff_t>(random() % parent.size()));
}

// A list or an object that is not empty, as `root` must be.
Json& any_parent(Json& root, std::minstd_rand& random) {
  Json* parent = &root;
  // Most top-level fields are plain, so try several.
  for (int tries = 0; tries < 8; ++tries) {
    Json& child = any_child(*parent, random);
    if (!child.is_structured() || child.empty()) continue;
    if (random() % 8 == 0) break;
    parent = &child;
  }
  return *parent;
}

}  // namespace

std::string mutate_json(std::string_view text, unsigned seed) {
  constexpr int kMostDepth = 64;  // copying and printing recurse
  const auto shallow = [](int depth, Json::parse_event_t, Json&) { return depth < kMostDepth; };
  Json root = Json::parse(text, shallow, false);
  if (!root.is_structured() || root.empty()) return "";

  std::minstd_rand random(seed);
  const Json other = any_child(any_parent(root, random), random);
  Json& parent = any_parent(root, random);
  const auto child =
      std::next(parent.begin(), static_cast<std::ptrdiff_t>(random() % parent.size()));
  switch (random() % 6) {
    case 0: parent.erase(child); break;
    case 1: *child = other; break;
    case 2: parent.is_array() ? parent.push_back(Json(*child)) : child->clear(); break;
    default: *child = awkward_values()[random() % awkward_values().size()];
  }
  return root.dump();
}

}  // namespace pitboss::test
