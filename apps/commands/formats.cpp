#include "apps/commands/formats.hpp"

#include <array>

#include "apps/output/csv.hpp"
#include "apps/output/json.hpp"
#include "apps/page/page.hpp"
#include "apps/report/tell.hpp"
#include "core/game/chart_writer.hpp"

namespace pitboss {
namespace {

void as_json(std::ostream& out, const Publication& from) { write_json(out, from.findings); }

void as_csv(std::ostream& out, const Publication& from) { write_csv(out, from.findings); }

void as_page(std::ostream& out, const Publication& from) {
  write_page(out, from.findings, tell(from.findings, from.page_rows));
}

void as_chart(std::ostream& out, const Publication& from) {
  if (from.findings.effort.partial) out << "From a run that was cut short\n";
  out << to_csv(from.result.chart.value());
}

void as_indices(std::ostream& out, const Publication& from) { out << from.result.indices; }

}  // namespace

std::span<const Format> formats() {
  using enum Format::IfPartial;
  static constexpr std::array<Format, 5> kFormats = {{
      {"json", marked, as_json},
      {"csv", marked, as_csv},
      {"html", marked, as_page},
      {"chart-out", marked, as_chart},
      {"indices-out", withheld, as_indices},  // a few rough indices would pass for a whole set
  }};
  return kFormats;
}

}  // namespace pitboss
