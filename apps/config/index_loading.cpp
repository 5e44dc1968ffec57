#include "apps/config/index_loading.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "apps/config/input_files.hpp"
#include "core/game/index_file.hpp"

namespace pitboss {
namespace {

std::vector<ListedIndex> read_indices(const Config& config, const CountingSystem& system,
                                      const Note& note) {
  const IndicesSource& source = config.count.indices;
  if (source.path.empty() && source.name == "none") return {};
  if (!source.path.empty()) {
    const std::string file = source.path.string();
    std::vector<ListedIndex> list = parse_indices(read_input(source.path, config, "count.indices"),
                                                  file, system, config.experiment.rules.decks);
    if (list.empty()) note(file + ": lists no indices, so every play is the chart's");
    return list;
  }
  std::vector<ListedIndex> list = illustrious_18();
  std::vector<std::string> left_out;
  std::erase_if(list, [&](const ListedIndex& index) {
    const bool suits = illustrious_suits(config.experiment.rules, index);
    if (!suits) left_out.push_back(name(index));
    return !suits;
  });
  if (!left_out.empty()) {
    note(fmt::format("illustrious-18: these were made for other rules, and are left out: {}",
                     fmt::join(left_out, "; ")));
  }
  return list;
}

// Published lists write "hit, -1" for a hand that hits below -1.
bool seems_backwards(const CountingSystem& system, const ListedIndex& index) {
  return index.hand && index.action == Action::hit && !index.instead_of &&
         !index.hand->total().soft && system.tag(Card::ten) < 0;
}

}  // namespace

Indices load_indices(const Config& config, const CountingSystem& system, const Chart& chart,
                     const Note& note) {
  const Rules& rules = config.experiment.rules;
  const std::vector<ListedIndex> list = read_indices(config, system, note);
  const Indices indices = to_indices(list);
  std::vector<std::string> idle;
  for (const ListedIndex& index : list) {
    if (!changes_a_play(rules, chart, {system, rules.decks}, indices, index)) {
      idle.push_back(name(index));
    } else if (seems_backwards(system, index)) {
      note(fmt::format("{0}: '{1}' hits at {2} and above; to hit below {2}, write stand",
                       config.count.indices.name, name(index), index.count));
    }
  }
  if (!idle.empty()) {
    note(fmt::format("{}: with these rules and this chart, these can never change a play: {}",
                     config.count.indices.name, fmt::join(idle, "; ")));
  }
  return indices;
}

}  // namespace pitboss
