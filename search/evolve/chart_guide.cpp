#include "search/evolve/chart_guide.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <queue>
#include <utility>

#include "search/archive.hpp"

namespace pitboss {
namespace {

// While the chart still changes wholesale, each lesson tries every situation and forgets the last.
constexpr int kFirstLessons = 6;
// After that, a situation is tried at least once in this many lessons...
constexpr int kLessonsInTurn = 4;
// ...and each lesson has this many more jobs for the close decisions, or one for each situation.
constexpr std::size_t kMostExtraJobs = 512;
constexpr int kRoundsToWatch = 1 << 16;
// About the SD of the difference between two actions in one round, for any taste.
constexpr double kNoise = 1.5;

// A job is one round a session, so that its tally holds the moments of a round.
std::uint64_t sessions_in_lesson(int lesson) { return 512 * std::max<std::uint64_t>(lesson, 4); }

bool in_turn(int lesson, std::size_t situation) {
  return lesson <= kFirstLessons || (situation + lesson) % kLessonsInTurn == 0;
}

std::size_t extra_jobs(int lesson, std::size_t situations) {
  return lesson <= kFirstLessons ? 0 : std::min(kMostExtraJobs, situations);
}

// Like the normal density, but slower to rule anything out, and the same on every machine.
double doubt(double errors) {
  const double base = 1 + errors * errors / 6;
  return 1 / (base * base * base);
}

}  // namespace

// A situation that play never reaches still settles what is otherwise a tie.
double ChartGuide::Evidence::frequency() const {
  constexpr double kLeast = 1e-7;
  return kLeast + visits / std::max(watched, 1.0);
}

double ChartGuide::Evidence::value(Action action, const Taste& taste) const {
  const auto& sum = sums[static_cast<int>(action)];
  return std::inner_product(sum.begin(), sum.end(), taste.weights.begin(), 0.0) / rounds;
}

void ChartGuide::Evidence::fade(double kept) {
  for (double* count : {&visits, &watched, &rounds}) *count *= kept;
  for (auto& of_action : sums) {
    for (double& sum : of_action) sum *= kept;
  }
}

ChartGuide::ChartGuide(const Rules& rules, const Species& species) : rules_(rules) {
  for (auto& row : first_situation_) row.fill(SIZE_MAX);
  for (std::size_t number = 0; number < species.alleles.size(); ++number) {
    std::vector<Chart> alleles;
    for (Genome genome(species.alleles.size()); genome[number] < species.alleles[number];
         ++genome[number]) {
      alleles.push_back(chart_of(species.express(genome)));
    }
    Gene& gene = genes_.emplace_back();
    for (const Row row : kRows) {
      for (const Card upcard : kCards) add_cell(gene, row, upcard, alleles);
    }
  }
  evidence_.resize(situations_.size());
}

// No cell belongs to two genes.
void ChartGuide::add_cell(Gene& gene, Row row, Card upcard, const std::vector<Chart>& alleles) {
  const auto code = [&](const Chart& chart) { return chart.at(row, upcard); };
  if (std::ranges::count(alleles, code(alleles.front()), code) == std::ssize(alleles)) return;
  first_situation_[row.index()][column(upcard)] = situations_.size();
  for (const Decision& decision : decisions_in(rules_, row, upcard)) {
    Effect effect{situations_.size(), {}};
    for (const Chart& chart : alleles) {
      effect.actions.push_back(interpret(rules_, code(chart), decision.allowed));
    }
    std::ranges::copy_if(kActions, std::back_inserter(choices_.emplace_back()),
                         [&](Action action) { return std::ranges::count(effect.actions, action); });
    situations_.push_back(decision);
    gene.push_back(std::move(effect));
  }
}

// Counts the visits to each situation in play, and gives one for each of its jobs, as far as there
// are enough. A situation's value is then the mean over all the ways in which it comes about.
std::vector<std::vector<Decision>> ChartGuide::watch(const Chart& chart, Stream stream) {
  std::vector<std::vector<Decision>> seen(situations_.size());
  visits_.assign(situations_.size(), 0);
  const auto note = [&](const Decision& decision) {
    std::size_t at = first_situation_[decision.row.index()][column(decision.upcard)];
    if (at == SIZE_MAX) return;
    while (situations_.at(at).allowed != decision.allowed) ++at;
    ++visits_[at];
    if (std::ssize(seen[at]) < jobs_[at]) seen[at].push_back(decision);
  };
  for_each_decision(rules_, chart, stream, kRoundsToWatch, note);
  for (std::size_t at = 0; at < situations_.size(); ++at) {
    if (seen[at].empty()) seen[at].push_back(situations_[at]);
  }
  return seen;
}

Request ChartGuide::ask(int lesson, const Chart& chart, const Taste& taste, std::uint64_t seed) {
  Dice dice(seed, Dice::Use::probing, lesson);
  jobs_ = share_jobs(lesson, taste);
  const std::vector<std::vector<Decision>> seen = watch(chart, {dice.bits(), Purpose::search});

  Request request{{}, {0, sessions_in_lesson(lesson)}};
  Job job{.rules = rules_, .games = 1};
  job.rules.shuffle = Shuffle::every_round;
  charts_.clear();
  for (std::size_t at = 0; at < situations_.size(); ++at) {
    for (const Action action : choices_[at]) {
      charts_.push_back(situations_[at].beginning_with(action, rules_, chart));
    }
  }
  std::span<const Chart> charts = charts_;
  for (std::size_t at = 0; at < situations_.size(); ++at) {
    job.candidates = charts.first(choices_[at].size());
    charts = charts.subspan(choices_[at].size());
    for (int number = 0; number < jobs_[at]; ++number) {
      job.opening = seen[at][number % seen[at].size()].opening();
      job.stream = {dice.bits(), Purpose::search};
      request.jobs.push_back(job);
    }
  }
  return request;
}

void ChartGuide::tell(int lesson, const std::vector<Tally>& tallies) {
  using Sum = Tally::Batches;
  const double bet = PointScale(rules_).bet();
  // A lesson's weight then grows about as its number does.
  const double kept = lesson <= kFirstLessons ? 0 : 1 - 1.0 / (lesson - kFirstLessons + 1);
  auto tally = tallies.begin();
  const auto total = [&](Sum::Sum sum) { return static_cast<double>(tally->batches.total(sum)); };
  for (std::size_t at = 0; at < situations_.size(); ++at) {
    Evidence& evidence = evidence_[at];
    evidence.fade(kept);
    evidence.visits += static_cast<double>(visits_[at]);
    evidence.watched += kRoundsToWatch;
    for (int job = 0; job < jobs_[at]; ++job) {
      evidence.rounds += total(Sum::sessions);
      for (const Action action : choices_[at]) {
        auto& [result, square, wins] = evidence.sums[static_cast<int>(action)];
        result += total(Sum::score) / bet;
        square += total(Sum::score_squared) / (bet * bet);
        wins += total(Sum::ahead);
        ++tally;
      }
    }
  }
  lessons_ = lesson;
}

double ChartGuide::most_rounds(int lesson) const {
  std::size_t charts = 0;
  std::size_t widest = 0;
  for (std::size_t at = 0; at < situations_.size(); ++at) {
    if (in_turn(lesson, at)) charts += choices_[at].size();
    widest = std::max(widest, choices_[at].size());
  }
  charts += widest * extra_jobs(lesson, situations_.size());
  return static_cast<double>(charts * sessions_in_lesson(lesson));
}

Genome ChartGuide::improve(Genome genome, const Taste& taste) const {
  // The first lessons are too rough to overrule a good starting chart on a close decision.
  const double errors_needed = lessons_ <= kFirstLessons ? 1 : 0;
  for (std::size_t number = 0; number < genes_.size() && lessons_ > 0; ++number) {
    const Gene& gene = genes_[number];
    if (gene.empty()) continue;
    const std::vector<double> value = values(gene, taste);
    const std::size_t best = std::ranges::max_element(value) - value.begin();
    std::uint8_t& allele = genome[number];
    if (value[best] - value[allele] >= errors_needed * error(gene, best, allele)) allele = best;
  }
  return genome;
}

// What each allele adds to the mean worth of a round.
std::vector<double> ChartGuide::values(const Gene& gene, const Taste& taste) const {
  std::vector<double> value(gene.front().actions.size());
  for (const auto& [situation, actions] : gene) {
    const Evidence& evidence = evidence_[situation];
    for (std::size_t allele = 0; allele < value.size(); ++allele) {
      value[allele] += evidence.frequency() * evidence.value(actions[allele], taste);
    }
  }
  return value;
}

// Roughly, of the difference between two alleles' values.
double ChartGuide::error(const Gene& gene, std::size_t a, std::size_t b) const {
  double squares = 0;
  for (const auto& [situation, actions] : gene) {
    const Evidence& evidence = evidence_[situation];
    if (actions[a] == actions[b]) continue;
    squares += evidence.frequency() * evidence.frequency() / evidence.rounds;
  }
  return kNoise * std::sqrt(squares);
}

// One more round of a situation cuts the expected loss from a wrong allele by about its urgency,
// over its rounds to the power of 3/2.
std::vector<double> ChartGuide::urgencies(const Taste& taste) const {
  std::vector<double> urgency(situations_.size());
  for (const Gene& gene : genes_) {
    if (gene.empty()) continue;
    const std::vector<double> value = values(gene, taste);
    const std::size_t best = std::ranges::max_element(value) - value.begin();
    for (std::size_t rival = 0; rival < value.size(); ++rival) {
      const double in_all = error(gene, best, rival);
      for (const auto& [situation, actions] : gene) {
        if (actions[best] == actions[rival]) continue;
        const Evidence& evidence = evidence_[situation];
        const double its_part = evidence.frequency() / std::sqrt(evidence.rounds) / in_all;
        urgency[situation] +=
            doubt((value[best] - value[rival]) / in_all) * evidence.frequency() * its_part;
      }
    }
  }
  return urgency;
}

std::vector<int> ChartGuide::share_jobs(int lesson, const Taste& taste) const {
  std::vector<int> jobs(situations_.size());
  for (std::size_t at = 0; at < jobs.size(); ++at) jobs[at] = in_turn(lesson, at) ? 1 : 0;
  const std::size_t extra = extra_jobs(lesson, jobs.size());
  if (extra == 0) return jobs;

  const std::vector<double> urgency = urgencies(taste);
  std::priority_queue<std::pair<double, std::size_t>> waiting;
  const auto wait = [&](std::size_t at) {
    const double rounds =
        evidence_[at].rounds + jobs[at] * static_cast<double>(sessions_in_lesson(lesson));
    waiting.emplace(urgency[at] / (rounds * std::sqrt(rounds)), at);
  };
  for (std::size_t at = 0; at < jobs.size(); ++at) wait(at);
  for (std::size_t given = 0; given < extra; ++given) {
    const std::size_t at = waiting.top().second;
    waiting.pop();
    ++jobs[at];
    wait(at);
  }
  return jobs;
}

std::vector<Genome> ChartGuide::alternatives(const Genome& genome) const {
  std::vector<Genome> genomes;
  // Whatever the objective, these show what variance costs in mean.
  for (const double caution : {0.0, 0.1, 0.4}) {
    genomes.push_back(improve(genome, Taste::in_proportion({1, -caution, 0})));
  }
  return genomes;
}

void ChartGuide::transfer(Archive& archive) {
  archive(lessons_, evidence_);
  require_sound(evidence_.size() == situations_.size());
}

}  // namespace pitboss
