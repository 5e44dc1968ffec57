#include "apps/config/keys.hpp"

#include "apps/config/key_maker.hpp"
#include "apps/config/tables.hpp"
#include "search/evolve/evolution.hpp"

namespace pitboss {
namespace {

using namespace value_types;

// clang-format off
std::vector<Key> all_keys() {
  const auto threshold = alternatives(totals("a total such as 17"));
  const auto ranges = alternatives(totals("a range such as 12..21"));
  std::vector<Key> all = {
    key("rules.decks", "decks in the shoe", FIELD(experiment.rules.decks),
        or_word(count(1, kMaxDecks), "infinite", kInfiniteDecks)),
    key("rules.shuffle", "when to shuffle", FIELD(experiment.rules.shuffle),
        one_of<Shuffle>({"exhausted", "cut-card", "every-round"})),
    key("rules.penetration", "where the cut card lies", FIELD(experiment.rules.penetration),
        share()),
    key("rules.upcard", "the dealer's first card", FIELD(experiment.rules.upcard),
        one_of<Upcard>({"hidden", "shown"})),
    key("rules.soft17", "the dealer on soft 17", FIELD(experiment.rules.soft17),
        one_of<Soft17>({"stand", "hit"})),
    key("rules.blackjack-pays", "what blackjack pays", FIELD(experiment.rules.blackjack_pays),
        payout()),
    key("rules.blackjack", "what counts as blackjack", FIELD(experiment.rules.blackjack),
        one_of<Blackjack>({"two-cards", "any-21"})),
    key("rules.both-bust", "when player and dealer bust", FIELD(experiment.rules.both_bust),
        one_of<BothBust>({"lose", "push"})),
    key("rules.double", "hands that may double", FIELD(experiment.rules.doubling),
        one_of<Doubling>({"none", "any", "9-11", "10-11"})),
    key("rules.max-hands", "hands that splitting may make", FIELD(experiment.rules.max_hands),
        count(1, kMaxHands)),
    key("rules.double-after-split", "split hands may double",
        FIELD(experiment.rules.double_after_split), yes_or_no()),
    key("rules.resplit-aces", "split aces may split again", FIELD(experiment.rules.resplit_aces),
        yes_or_no()),
    key("rules.hit-split-aces", "split aces may hit", FIELD(experiment.rules.hit_split_aces),
        yes_or_no()),
    key("rules.surrender", "giving up half the bet", FIELD(experiment.rules.surrender),
        one_of<Surrender>({"none", "late", "early"})),
    key("rules.hole-card", "the dealer's second card", FIELD(experiment.rules.hole_card),
        one_of<HoleCard>({"peek", "none", "original-bets"})),

    key("session.games", "games in a session", FIELD(experiment.games), count(1, kMaxGames)),
    key("session.bet", "money bet on each round", FIELD(experiment.bet), bet()),

    key("strategy.hard", "the least hard total to stand on", FIELD(strategy.hard), threshold),
    key("strategy.soft", "the least soft total to stand on", FIELD(strategy.soft), threshold),
    key("strategy.total", "hard and soft together", FIELD(strategy.total), threshold),
    key("strategy.chart", "a whole strategy, by default the solver's basic",
        FIELD(strategy.charts), alternatives(chart_source())),

    key("search.method", "how to search", FIELD(search.method),
        one_of<Method>({"grid", "race", "evolve"})),
    key("search.space", "what to search among", FIELD(search.space),
        one_of<SearchSpace>({"thresholds", "chart", "tags"})),
    key("search.hard", "hard thresholds to try", FIELD(search.hard), ranges),
    key("search.soft", "soft thresholds to try", FIELD(search.soft), ranges),
    key("search.objective", "what to rank by", FIELD(search.objective.kind),
        one_of<Objective::Kind>({"mean", "variance", "risk-adjusted", "p-ahead", "di"})),
    key("search.risk-aversion", "SDs that risk-adjusted takes from the mean",
        FIELD(search.objective.risk_aversion), real(0, 1000)),
    key("search.confidence", "the chance that the true best is among those marked as ties",
        FIELD(search.confidence), real(0.5, 0.999999)),
    key("search.tolerance", "the shortfall in the objective at which a race stops, by default what "
        "0.01% of a bet on each round is worth", FIELD(search.tolerance),
        optional(money(0, 1e18))),
    key("search.budget", "the most rounds for race or evolve at a table; fitting ramps is extra",
        FIELD(search.budget),
        optional(count<std::uint64_t>(1, kMaxGamesInAll, "a count up to 1e18, such as 5e9 or 5G"))),
    key("search.generations", "how long to evolve, by default 32 or what search.budget pays for",
        FIELD(search.generations), optional(count(1, Evolution::kMostGenerations))),
    key("search.population", "candidates in a generation", FIELD(search.population),
        count(Evolution::kLeastPopulation, Evolution::kMostPopulation)),
    key("search.level", "the largest tag of an evolved count", FIELD(search.level), count(1, 4)),

    key("run.sessions", "sessions for each candidate, or each finalist of a race", FIELD(run.sessions),
        count<std::uint64_t>(1, kMaxSessions, "a count from 1 to 1e15, such as 500000, 2e6 or 2M")),
    key("run.seed", "chooses the cards", FIELD(experiment.seed),
        count<std::uint64_t>(0, UINT64_MAX, "a whole number from 0 to 2^64 - 1")),
    key("run.threads", "threads to use", FIELD(run.threads),
        or_word(count(1, 4096), "all", std::optional<int>())),
    key("run.backend", "the engine", FIELD(run.backend),
        or_word(one_of<Backend>({kBackendNames.begin(), kBackendNames.end()}), "auto",
                std::optional<Backend>())),
    key("run.checkpoint", "where to save progress, and resume from", FIELD(run.checkpoint),
        file_path()),
    key("run.checkpoint-every", "seconds between checkpoints", FIELD(run.checkpoint_every),
        real(0, 1e6)),
  };
  for (Key& key : all) {
    if (key.section() == "rules" || key.section() == "session") key = varying(key);
  }
  std::ranges::copy(count_keys(), std::inserter(all, std::ranges::find(all, "run", &Key::section)));
  return all;
}
// clang-format on

}  // namespace

bool Key::changes_results() const {
  return name != "run.threads" && name != "run.backend" && !name.starts_with("run.checkpoint");
}

const std::vector<Key>& keys() {
  static const std::vector<Key> all = all_keys();
  return all;
}

std::vector<std::string> key_names() {
  std::vector<std::string> names;
  for (const Key& key : keys()) names.emplace_back(key.name);
  return names;
}

const Key* find_key(std::string_view name) {
  const auto found = std::ranges::find(keys(), name, &Key::name);
  return found == keys().end() ? nullptr : &*found;
}

}  // namespace pitboss
