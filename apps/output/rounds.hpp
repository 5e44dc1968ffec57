// Single rounds, card by card.
#pragma once

#include <string>
#include <string_view>

#include "apps/output/json_fwd.hpp"
#include "apps/output/table.hpp"
#include "core/game/transcript.hpp"
#include "search/search.hpp"

namespace pitboss {

// The letters of `replay --actions`, in the order of kActions.
inline constexpr std::string_view kActionLetters = "SHDPR";
inline constexpr char kInsuranceLetter = 'I';

class RoundsTable {
 public:
  explicit RoundsTable(const Experiment& experiment);

  void add(const Transcript& transcript);
  std::string text() const { return table_.text(); }

 private:
  Experiment experiment_;
  Table table_{"rllr"};
  int rounds_ = 0;
};

// Its `cards` and `actions` are as `replay` takes them.
Json round_json(const Experiment& experiment, const Transcript& transcript);

}  // namespace pitboss
