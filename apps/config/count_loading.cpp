#include "apps/config/count_loading.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "apps/config/keys.hpp"
#include "apps/files.hpp"
#include "core/game/count_systems.hpp"
#include "core/game/index_file.hpp"
#include "core/input_error.hpp"
#include "search/counting/best_ramp.hpp"

namespace pitboss {
namespace {

constexpr std::size_t kMostCounters = 1000;

[[noreturn]] void refuse(const Config& config, const std::string& key, const std::string& cause) {
  throw InputError(fmt::format("{}: {}", config.origin(key), cause));
}

// Whether the user asked for this key's value, and no flag for the system has since overruled it.
bool insists_on(const Config& config, const Key& key) {
  const auto given = config.given.find(std::string(key.name));
  if (given == config.given.end() || key.echo(config) == key.echo({})) return false;
  const auto system = config.given.find("count.system");
  return given->second.is_flag() || system == config.given.end() || !system->second.is_flag();
}

void check_rules(const Config& config) {
  const Rules& rules = config.experiment.rules;
  const std::string key = config.count.counts() ? "count.system" : "search.space";
  if (rules.infinite())
    refuse(config, key, "an infinite deck has no count; set rules.decks to 1 to 8");
  if (rules.shuffle != Shuffle::cut_card) {
    refuse(config, key, "counting needs a cut card; set rules.shuffle to cut-card");
  }
  if (rules.upcard != Upcard::shown) {
    refuse(config, key, "counting needs the dealer's upcard; set rules.upcard to shown");
  }
}

void check_level(const Config& config, const std::string& key, const CountingSystem& system,
                 int count) {
  const CountLevels levels(system, config.experiment.rules.decks);
  if (count <= levels.highest()) return;
  refuse(config, key,
         fmt::format("{} tells counts apart from {} to {}; leave out {}", system_name(system.tags),
                     levels.lowest(), levels.highest(), count));
}

std::vector<ListedIndex> read_indices(const Config& config, const CountingSystem& system,
                                      const Note& note) {
  const IndicesSource& source = config.count.indices;
  if (source.path.empty() && source.name == "none") return {};
  if (!source.path.empty()) {
    std::string text;
    try {
      text = read_input(source.path);
    } catch (const InputError& error) {
      refuse(config, "count.indices", error.what());
    }
    return parse_indices(text, source.path.string(), system, config.experiment.rules.decks);
  }
  if (system.tags == kHiLo) return illustrious_18();
  // On another system's scale the same numbers would be wrong plays.
  if (insists_on(config, *find_key("count.indices"))) {
    refuse(config, "count.indices",
           fmt::format("these indices are for hi-lo, not {}; set count.indices to none, or to a "
                       "file from pitboss indices",
                       system_name(system.tags)));
  }
  note(fmt::format("illustrious-18 is for hi-lo, so {} plays with no indices",
                   system_name(system.tags)));
  return {};
}

Indices load_indices(const Config& config, const CountingSystem& system, const Chart& chart,
                     const Note& note) {
  const Rules& rules = config.experiment.rules;
  const std::vector<ListedIndex> list = read_indices(config, system, note);
  const Indices indices = to_indices(list);
  std::vector<std::string> idle;
  for (const ListedIndex& index : list) {
    if (!changes_a_play(rules, chart, {system, rules.decks}, indices, index)) {
      idle.push_back(name(index));
    }
  }
  if (!idle.empty()) {
    note(fmt::format("{}: with these rules and this chart, these can never change a play: {}",
                     config.count.indices.name, fmt::join(idle, "; ")));
  }
  return indices;
}

Bets load_bets(const Config& config, const std::optional<Ramp>& ramp, const Counter& counter,
               const Chart& chart) {
  const BetLimits limits = bet_limits(config, counter.system);
  if (!ramp) {
    Experiment experiment = config.experiment;
    experiment.counter = counter;
    return find_best_bets(experiment, chart, limits);
  }
  if (!ramp->empty()) check_level(config, "count.ramp", counter.system, ramp->back().count);
  Bets bets = bets_of(*ramp, {counter.system, config.experiment.rules.decks});
  std::fill_n(bets.begin(), limits.first_level, 0);
  if (bets == Bets{}) refuse(config, "count.ramp", "never bets; give some count a bet");
  return bets;
}

// Larger bets than one unit could overflow the sum of squared scores.
void check_size(const Config& config, const Counter& counter) {
  Job job = config.experiment.job({});
  job.counter = counter;
  const auto most = static_cast<double>(most_points(job));
  if (most * most * static_cast<double>(config.run.sessions) < 0x1p125) return;
  refuse(config, "count.ramp",
         "such bets over so many games are past the limit; lower run.sessions or session.games");
}

}  // namespace

void check_count(const Config& config) {
  const bool any_tags = config.search.space == SearchSpace::tags;
  const bool counts = any_tags || config.count.counts();
  if (counts) check_rules(config);
  const bool unbalanced = any_tags || std::ranges::any_of(config.count.systems, imbalance);
  for (const Key& key : keys()) {
    if (key.section() != "count" || !insists_on(config, key)) continue;
    const std::string name(key.name);
    if (!counts)
      refuse(config, name, "has no effect with no count; set count.system, such as hi-lo");
    if (name == "count.start" && !unbalanced && config.count.start != 0) {
      refuse(config, name, "a balanced system starts from zero; leave it out");
    }
  }
}

BetLimits bet_limits(const Config& config, const CountingSystem& system) {
  const std::optional<int> below = config.count.sit_out_below;
  if (!below) return {config.count.spread};
  check_level(config, "count.sit-out-below", system, *below);
  return {config.count.spread, CountLevels(system, config.experiment.rules.decks).level_of(*below)};
}

std::vector<Counter> load_counters(const Config& config, const Chart& chart, const Note& note) {
  const CountConfig& count = config.count;
  check_count(config);
  if (count.systems.size() * count.ramps.size() > kMostCounters) {
    refuse(config, "count.system",
           fmt::format("with count.ramp, gives over {} counts; list fewer", kMostCounters));
  }
  std::vector<Counter> counters;
  for (const Tags& tags : count.counts() ? count.systems : std::vector<Tags>()) {
    Counter counter{.system = count.system(tags)};
    if (tags == Tags{}) {
      counters.push_back(counter);
      continue;
    }
    counter.indices = load_indices(config, counter.system, chart, note);
    for (const std::optional<Ramp>& ramp : count.ramps) {
      counter.bets = load_bets(config, ramp, counter, chart);
      check_size(config, counter);
      counters.push_back(counter);
    }
  }
  return counters;
}

void refuse_several_counts(const Config& config, const std::string& why) {
  if (config.count.systems.size() > 1) refuse(config, "count.system", why);
  if (config.count.ramps.size() > 1) refuse(config, "count.ramp", why);
}

std::optional<Counter> load_counter(const Config& config, const Chart& chart, const Note& note) {
  refuse_several_counts(config, "gives several strategies; choose one, or use sweep");
  const std::vector<Counter> counters = load_counters(config, chart, note);
  return counters.empty() ? std::nullopt : std::optional(counters.front());
}

}  // namespace pitboss
