// One table's part of a sweep.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "apps/report/document.hpp"
#include "apps/report/findings.hpp"

namespace pitboss {

struct Ranking {
  const Findings& findings;
  const Config& table;
  const Json& summary;  // has `candidates`, `lead` and `search`, where they apply
  std::size_t first = 0;
  std::size_t entries = 0;

  Json entry(std::size_t place) const { return findings.entry(first + place); }
  const Objective& objective() const { return table.search.objective; }
  bool raced() const { return summary.contains("search"); }

  void add_rows(Document& document, const std::string& title) const;
  // The winner's figures and how sure its place is, in sentences that begin with "It".
  std::string verdict() const;
};

// An entry's strategy in words, with its count.
std::string describe_candidate(const Json& entry);
// Cells for an entry's system and ramp: empty if it does not count.
std::string count_cell(const Json& entry, const char* field);

// Its chart or thresholds, and its count.
Table::HeadedCells candidate_cells(const Json& entry, bool name_the_chart = true);

// "decks" for "rules.decks".
inline std::string without_section(const std::string& key) { return key.substr(key.find('.') + 1); }
// "decks = 2, soft17 = hit", with " = " between each key and its value.
std::string table_label(const Json& table, std::string_view between);

}  // namespace pitboss
