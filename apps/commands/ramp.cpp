#include "apps/commands/context.hpp"
#include "core/input_error.hpp"

namespace pitboss {

void ramp(Context& /*context*/) { throw InputError("ramp needs a count"); }

}  // namespace pitboss
