#include "apps/config/count_loading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "apps/config/index_loading.hpp"
#include "apps/config/keys.hpp"
#include "core/game/count_systems.hpp"
#include "search/soundness.hpp"

namespace pitboss {
namespace {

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
  if (rules.infinite()) {
    config.refuse(key, "an infinite deck has no count; set rules.decks to 1 to 8");
  }
  if (rules.shuffle != Shuffle::cut_card) {
    config.refuse(key, "counting needs a cut card; set rules.shuffle to cut-card");
  }
  if (rules.upcard != Upcard::shown) {
    config.refuse(key, "counting needs the dealer's upcard; set rules.upcard to shown");
  }
}

void check_level(const Config& config, const std::string& key, const CountingSystem& system,
                 int count) {
  const CountLevels levels(system, config.experiment.rules.decks);
  if (count <= levels.highest()) return;
  config.refuse(key,
                fmt::format("{} tells counts apart from {} to {}; leave out {}",
                            system_name(system.tags), levels.lowest(), levels.highest(), count));
}

Bets load_bets(const Config& config, const Ramp& ramp, const CountingSystem& system) {
  if (!ramp.empty()) check_level(config, "count.ramp", system, ramp.back().count);
  Bets bets = bets_of(ramp, {system, config.experiment.rules.decks});
  std::fill_n(bets.begin(), bet_limits(config, system).first_level, 0);
  if (bets == Bets{}) config.refuse("count.ramp", "never bets; give some count a bet");
  return bets;
}

// Larger bets than one unit could overflow the sum of squared scores.
void check_size(const Config& config, const Strategy& strategy) {
  Job job = config.experiment.job({});
  job.counter.emplace().bets.fill(static_cast<std::int16_t>(largest_bet(strategy)));
  const auto most = static_cast<double>(most_points(job));
  if (most * most * static_cast<double>(config.run.sessions) < kMostSquares) return;
  config.refuse(
      "count.ramp",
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
    if (!counts) {
      config.refuse(name, "has no effect with no count; set count.system, such as hi-lo");
    }
    if (name == "count.start" && !unbalanced && config.count.start != 0) {
      config.refuse(name, "a balanced system starts from zero; leave it out");
    }
  }
}

BetLimits bet_limits(const Config& config, const CountingSystem& system) {
  const std::optional<int> below = config.count.sit_out_below;
  if (!below) return {config.count.spread};
  check_level(config, "count.sit-out-below", system, *below);
  return {config.count.spread, CountLevels(system, config.experiment.rules.decks).level_of(*below)};
}

void settle_indices(Config& config, const Note& note) {
  CountConfig& count = config.count;
  const auto other = std::ranges::find_if(
      count.systems, [](const Tags& tags) { return tags != kHiLo && tags != Tags{}; });
  if (count.indices.name != "illustrious-18" || other == count.systems.end()) return;
  if (insists_on(config, *find_key("count.indices"))) {
    config.refuse(
        "count.indices",
        fmt::format("these indices are for hi-lo, not {}; set count.indices to none, or to a "
                    "file from pitboss indices",
                    system_name(*other)));
  }
  note(fmt::format("illustrious-18 is for hi-lo, not {}, so this run has no indices",
                   system_name(*other)));
  count.indices = {};
}

int largest_bet(const Strategy& strategy) {
  return strategy.open_bets ? strategy.open_bets->spread : strategy.counter->largest_bet();
}

std::vector<Strategy> with_each_count(const Config& config, Strategy strategy, const Note& note) {
  const CountConfig& count = config.count;
  check_count(config);
  if (!count.counts()) return {};
  std::vector<Strategy> all;
  const auto add = [&](const Counter& counter, std::optional<BetLimits> open_bets) {
    strategy.counter = std::make_shared<Counter>(counter);
    strategy.open_bets = open_bets;
    check_size(config, strategy);
    all.push_back(strategy);
  };
  for (const Tags& tags : count.systems) {
    const CountingSystem system = count.system(tags);
    if (tags == Tags{}) {
      add({system}, std::nullopt);
      continue;
    }
    const Indices indices = load_indices(config, system, chart_of(strategy), note);
    for (const std::optional<Ramp>& ramp : count.ramps) {
      if (ramp) {
        add({system, indices, load_bets(config, *ramp, system)}, std::nullopt);
      } else {
        add({system, indices}, bet_limits(config, system));
      }
    }
  }
  return all;
}

void refuse_several_counts(const Config& config, const std::string& why) {
  if (config.count.systems.size() > 1) config.refuse("count.system", why);
  if (config.count.ramps.size() > 1) config.refuse("count.ramp", why);
}

Strategy with_its_count(Config& config, const Strategy& strategy, const Note& note) {
  refuse_several_counts(config, "gives several strategies; choose one, or use sweep");
  settle_indices(config, note);
  const std::vector<Strategy> counting = with_each_count(config, strategy, note);
  return counting.empty() ? strategy : counting.front();
}

}  // namespace pitboss
