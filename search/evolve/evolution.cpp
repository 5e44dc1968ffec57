#include "search/evolve/evolution.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "search/archive.hpp"
#include "search/evolve/chart_guide.hpp"
#include "search/evolve/tag_guide.hpp"

namespace pitboss {
namespace {

// Of a budget in rounds. The race and its report have the rest.
constexpr double kGenerationsShare = 0.7;
// Differences shrink as evolution goes on, so each generation's members play this many more rounds.
constexpr double kGrowthInRounds = 1 << 15;
constexpr int kMoreForTags = 4;  // bets that vary share less of their luck
// The guide sees far smaller differences than sessions do, but only through a model of the
// objective. So its favourite leads, unless sessions put another this many standard errors ahead.
constexpr double kErrorsToOverrule = 3;

constexpr std::size_t kEvolvedFinalists = 6;

void add_if_new(std::vector<Genome>& genomes, Genome genome) {
  if (std::ranges::count(genomes, genome) == 0) genomes.push_back(std::move(genome));
}

std::unique_ptr<Guide> guide_for(const Experiment& experiment, const Species& species) {
  if (species.of_tags) return std::make_unique<TagGuide>(experiment, species);
  return std::make_unique<ChartGuide>(experiment.rules, species);
}

Genome random_genome(const Species& species, Dice& dice) {
  Genome genome;
  for (const std::size_t alleles : species.alleles) genome.push_back(dice.below(alleles));
  return genome;
}

// Changes a gene or a few, half the time only to a neighbouring allele.
void mutate(Genome& genome, const Species& species, Dice& dice) {
  do {
    const std::size_t gene = dice.below(genome.size());
    const auto alleles = static_cast<int>(species.alleles[gene]);
    const int step = dice.one_in(2) ? 1 : -1;
    genome[gene] =
        dice.one_in(2) ? std::clamp(genome[gene] + step, 0, alleles - 1) : dice.below(alleles);
  } while (dice.one_in(2));
}

}  // namespace

Evolution::Evolution(const Experiment& experiment, Species species, const Space& given,
                     const Terms& terms, const Options& options)
    : experiment_(experiment),
      species_(std::move(species)),
      terms_(terms),
      guide_(guide_for(experiment, species_)) {
  for (std::size_t i = 0; i < given.size(); ++i) {
    const std::optional<Genome> genome = species_.encode(given[i]);
    if (genome) population_.push_back(*genome);
    if (!genome || play_alike(experiment.rules, species_.express(*genome), given[i])) {
      guests_.push_back(given[i]);
    }
  }
  Dice dice(experiment.seed, Dice::Use::breeding, 0);
  while (std::ssize(population_) < options.population) {
    population_.push_back(random_genome(species_, dice));
  }

  const int most =
      options.generations.value_or(terms.budget ? kMostGenerations : kUsualGenerations);
  work_before_ = {0, work_of(1)};
  while (generations() < most) {
    const double work = work_before_.back() + work_of(generations() + 1);
    if (terms.budget && work > kGenerationsShare * static_cast<double>(*terms.budget)) break;
    work_before_.push_back(work);
  }
}

std::uint64_t Evolution::sessions_of(int generation) const {
  return sessions_for(experiment_,
                      kGrowthInRounds * (generation + 3) * (species_.of_tags ? kMoreForTags : 1));
}

// With the lesson that comes before it.
double Evolution::work_of(int generation) const {
  return static_cast<double>(population_.size() * sessions_of(generation)) *
             session_work(experiment_) +
         (generation > 1 ? guide_->most_rounds(generation - 1) : 0);
}

double Evolution::least_budget() const {
  return std::max(
      work_of(1) / kGenerationsShare,
      RaceBudget::least(experiment_, kEvolvedFinalists + guests_.size()) / (1 - kGenerationsShare));
}

double Evolution::most_work() const {
  const std::size_t finalists = kEvolvedFinalists + guests_.size();
  const double fitting =
      species_.of_tags ? BetFitting::kWorkForEach * static_cast<double>(finalists) : 0;
  return fitting + (terms_.budget ? 0 : work_before_.back()) +
         RaceBudget(experiment_, terms_, finalists, finalists).most_work();
}

Taste Evolution::taste() const {
  return Taste::of(terms_.objective, experiment_, placings_.front().estimate);
}

std::optional<Request> Evolution::ask() {
  if (state_ == State::racing) return race_->ask();
  if (state_ == State::studying) {
    return guide_->ask(played(), chart_of(species_.express(parents_.front())), taste(),
                       experiment_.seed);
  }
  std::vector<Strategy> members;
  std::ranges::transform(population_, std::back_inserter(members), species_.express);
  return lineup_.request(experiment_, members, Purpose::search,
                         {next_session_, next_session_ + sessions_of(played() + 1)});
}

void Evolution::tell(std::vector<Tally> tallies) {
  if (state_ == State::racing) return race_->tell(std::move(tallies));
  rounds_ += rounds_in(tallies);
  if (state_ == State::studying) {
    guide_->tell(played(), tallies);
    return breed();
  }
  select(tallies);
  if (played() == generations()) return begin_race();
  if (guide_->empty()) return breed();
  state_ = State::studying;
}

void Evolution::select(const std::vector<Tally>& tallies) {
  const Objective& objective = terms_.objective;
  std::vector<Standing> standings;
  for (std::size_t member = 0; member < tallies.size(); ++member) {
    standings.push_back(summarise(member, tallies[member], experiment_.stakes(), objective,
                                  species_.express(population_[member])));
  }
  const Jackknife favourite = standings.front().objective;
  rank(standings, objective, terms_.confidence);
  const auto leader = std::ranges::find_if(standings, [&](const Standing& standing) {
    const Jackknife lead = standing.objective - favourite;
    return guide_->empty() || standing.candidate == 0 ||
           objective.sign() * lead.value() > kErrorsToOverrule * lead.standard_error();
  });
  std::rotate(standings.begin(), leader, leader + 1);

  parents_.clear();
  placings_.clear();
  for (Standing& standing : standings) {
    const Genome& genome = population_[standing.candidate];
    if (std::ranges::count(parents_, genome) > 0) continue;
    standing.candidate = parents_.size();
    parents_.push_back(genome);
    placings_.push_back(Placing::of(standing, objective));
  }
  next_session_ += sessions_of(played() + 1);
  history_.push_back(
      {Phase::evolve, played() + 1, population_.size(), rounds_, placings_.front().objective});
}

void Evolution::breed() {
  const std::size_t size = population_.size();
  population_ = {guide_->improve(parents_.front(), taste())};
  for (std::size_t elite = 0; elite < std::min(size / 4, parents_.size()); ++elite) {
    add_if_new(population_, parents_[elite]);
  }
  Dice dice(experiment_.seed, Dice::Use::breeding, played());
  // A small species may have no new child to give.
  for (std::size_t tries = 0; tries < 4 * size && population_.size() < size; ++tries) {
    add_if_new(population_, child(dice));
  }
  population_.resize(size, parents_.front());
  state_ = State::playing;
}

Genome Evolution::child(Dice& dice) const {
  if (!guide_->empty() && dice.one_in(3)) return guide_->vary(parents_.front(), taste(), dice);
  const auto parent = [&]() -> const Genome& {
    const std::size_t better_half = (parents_.size() + 1) / 2;
    const std::size_t first = dice.below(better_half);
    return parents_[std::min(first, dice.below(better_half))];
  };
  Genome genome = parent();
  const Genome& other = parent();
  for (std::size_t gene = 0; gene < genome.size(); ++gene) {
    if (dice.one_in(2)) genome[gene] = other[gene];
  }
  mutate(genome, species_, dice);
  return genome;
}

// Evolved charts are told apart by number.
std::vector<Strategy> Evolution::express(const std::vector<Genome>& genomes) const {
  std::vector<Strategy> strategies;
  for (const Genome& genome : genomes) {
    auto* named = std::get_if<NamedChart>(&strategies.emplace_back(species_.express(genome)).play);
    if (named != nullptr && !species_.of_tags)
      named->name += "-" + std::to_string(strategies.size());
  }
  return strategies;
}

void Evolution::begin_race() {
  std::vector<Genome> finalists = {parents_.front()};
  for (const Genome& genome : guide_->alternatives(parents_.front())) {
    add_if_new(finalists, genome);
  }
  for (const Genome& parent : parents_) {
    if (finalists.size() < kEvolvedFinalists) add_if_new(finalists, parent);
  }
  std::vector<Strategy> entrants = express(finalists);
  entrants.insert(entrants.end(), guests_.begin(), guests_.end());

  Terms terms = terms_;
  if (terms.budget) *terms.budget -= std::min(*terms.budget, rounds_);
  const Race::Options options{.finalists = entrants.size(), .favours_first = !guide_->empty()};
  race_.emplace(experiment_, std::move(entrants),
                [experiment = experiment_, terms, options](const std::vector<Strategy>& fitted) {
                  return std::make_unique<Race>(experiment, Space::listing(fitted), terms, options);
                });
  state_ = State::racing;
}

bool Evolution::cut_short(std::vector<Tally> tallies) {
  if (race_ && !race_->cut_short(std::move(tallies))) race_.reset();
  return !parents_.empty();
}

double Evolution::progress(double of_request) const {
  const double before = work_before_[played()];
  if (race_) return (before + (most_work() - before) * race_->progress(of_request)) / most_work();
  const double lesson = played() > 0 ? guide_->most_rounds(played()) : 0;
  const double done = state_ == State::studying
                          ? of_request * lesson
                          : lesson + of_request * (work_of(played() + 1) - lesson);
  return (before + done) / most_work();
}

std::optional<Step> Evolution::step() const {
  if (race_) {
    std::optional<Step> step = race_->step();
    step->rounds += rounds_;
    return step;
  }
  return Step{Phase::evolve, played() + 1, population_.size(), rounds_,
              history_.empty() ? kUnknown : history_.back().best};
}

void Evolution::transfer(Archive& archive) {
  const std::size_t population = population_.size();
  archive(state_);
  guide_->transfer(archive);
  archive(population_, parents_, placings_, next_session_, rounds_, history_);
  if (archive.restoring()) require_sound(is_sound(population));
  if (state_ != State::racing) return;
  if (archive.restoring()) begin_race();
  race_->transfer(archive);
}

bool Evolution::is_sound(std::size_t population) const {
  const auto of_species = [&](const Genome& genome) {
    return std::ranges::equal(genome, species_.alleles, std::less());
  };
  const auto of_a_parent = [&](const Placing& placing) {
    return placing.candidate < parents_.size();
  };
  const bool fits_state =
      state_ == State::racing
          ? played() == generations()
          : played() < generations() &&
                (state_ == State::playing || (state_ == State::studying && played() > 0));
  return fits_state && population_.size() == population && parents_.empty() == history_.empty() &&
         placings_.size() == parents_.size() && next_session_ <= kMaxGamesInAll &&
         std::ranges::all_of(population_, of_species) &&
         std::ranges::all_of(parents_, of_species) && std::ranges::all_of(placings_, of_a_parent);
}

Outcome Evolution::outcome() && {
  if (!race_) {
    for (Placing& placing : placings_) placing.ties_best = true;
    return {Space::listing(express(parents_)), std::move(placings_), Verdict(),
            std::move(history_)};
  }
  Outcome outcome = std::move(*race_).outcome();
  for (Step& step : outcome.history) step.rounds += rounds_;
  outcome.history.insert(outcome.history.begin(), history_.begin(), history_.end());
  return outcome;
}

}  // namespace pitboss
