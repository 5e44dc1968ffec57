#include "apps/config/key_maker.hpp"

namespace pitboss::value_types {

std::vector<Key> count_keys() { return {}; }

}  // namespace pitboss::value_types
