#include "apps/commands/context.hpp"
#include "core/input_error.hpp"

namespace pitboss {

void indices(Context& /*context*/) { throw InputError("indices needs a count"); }

}  // namespace pitboss
