#include "apps/commands/context.hpp"
#include "apps/report/saved_result.hpp"

namespace pitboss {

void report(Context& context) {
  const SavedResult& saved = context.saved();
  saved.blame([&] { context.publish(saved.findings()); });
}

}  // namespace pitboss
