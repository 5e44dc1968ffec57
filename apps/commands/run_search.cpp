#include "apps/commands/run_search.hpp"

#include "apps/output/progress_line.hpp"
#include "apps/output/words.hpp"

namespace pitboss {

std::optional<Effort> run_search(const Context& context, Search& search, const std::string& plan,
                                 const std::function<std::string()>& status) {
  const Resources resources = context.config().resources();
  if (context.has("dry-run")) {
    print(plan + describe(forecast(search, resources)));
    return std::nullopt;
  }
  ProgressLine line(!context.has("quiet"));
  return run(search, resources,
             [&](const Progress& progress) { line.show(progress, status ? status() : ""); });
}

}  // namespace pitboss
