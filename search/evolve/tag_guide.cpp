#include "search/evolve/tag_guide.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>

#include "core/stats/betting.hpp"
#include "search/archive.hpp"
#include "search/contest.hpp"

namespace pitboss {
namespace {

// A lesson counts each rank but the tens on its own. The tens' shortage is what the others leave.
constexpr int kProbes = kRanks - 1;
constexpr std::size_t kFavourites = 8;
constexpr std::size_t kAlternatives = 3;
constexpr int kTens = column(Card::ten);
constexpr int kTensForEachOther = copies_per_deck(Card::ten) / copies_per_deck(Card::ace);
// Each lesson's probes play this many more rounds than the last one's.
constexpr double kGrowthInRounds = 1 << 18;

// A balanced count of one rank against all the others.
Tags probe_for(Card card) {
  Tags tags;
  tags.fill(-1);
  tags[column(card)] = static_cast<std::int8_t>(kCardsPerDeck / copies_per_deck(card) - 1);
  return tags;
}

double result_times_count(const CountProfile& profile) {
  const double ev = Yield(profile, as_reals(kFlatBets)).ev;
  double sum = 0;
  for (int level = 0; level < CountLevels::kCount; ++level) {
    sum += level * (profile.won[level] - ev * profile.rounds[level]);
  }
  return sum;
}

}  // namespace

TagGuide::TagGuide(const Experiment& experiment, const Species& species)
    : experiment_(experiment), level_(static_cast<int>(species.alleles.front() / 2)) {}

std::uint64_t TagGuide::sessions_of(int lesson) const {
  return sessions_for(experiment_, kGrowthInRounds * (lesson + 3));
}

double TagGuide::most_rounds(int lesson) const {
  return kProbes * static_cast<double>(sessions_of(lesson)) * session_work(experiment_);
}

Request TagGuide::ask(int lesson, const Chart& chart, const Taste& /*taste*/,
                      std::uint64_t /*seed*/) {
  chart_ = chart;
  Request request{{}, {next_session_, next_session_ + sessions_of(lesson)}};
  for (const Card card : kCards) {
    if (card == Card::ten) continue;
    request.jobs.push_back(experiment_.job({&chart_, 1}, Purpose::search));
    request.jobs.back().counter = Counter{.system = {.tags = probe_for(card)}};
  }
  return request;
}

void TagGuide::tell(int lesson, const std::vector<Tally>& tallies) {
  auto tally = tallies.begin();
  for (const Card card : kCards) {
    if (card == Card::ten) continue;
    const CountSample sample((tally++)->by_count, PointScale(experiment_.rules));
    const double gain = result_times_count(sample.profile());
    gains_[column(card)] += gain;
    gains_[kTens] -= gain;
  }
  next_session_ += sessions_of(lesson);
}

// In proportion to the correlation of a balanced system's count with the player's edge.
double TagGuide::merit(const Genome& genome) const {
  double product = 0;
  double squares = 0;
  for (const Card card : kCards) {
    const int tag = genome[column(card)] - level_;
    product += tag * gains_[column(card)];
    squares += tag * tag * copies_per_deck(card);
  }
  return squares > 0 ? product / std::sqrt(squares) : 0;
}

// The balanced system with this allele for the tens whose other tags lie nearest to `scale` times
// their gains. Requires an allele that the others can balance.
Genome TagGuide::balanced_near(int ten, double scale) const {
  Genome genome(kRanks, 0);
  genome[kTens] = ten;
  const auto lack = [&](int gene) {
    const bool may_rise = gene != kTens && genome[gene] < 2 * level_;
    return may_rise ? scale * gains_[gene] - genome[gene] : -HUGE_VAL;
  };
  std::array<int, kRanks> genes{};
  std::iota(genes.begin(), genes.end(), 0);
  for (int rises = kProbes * level_ + kTensForEachOther * (level_ - ten); rises > 0; --rises) {
    ++genome[std::ranges::max(genes, {}, lack)];
  }
  return genome;
}

std::vector<Genome> TagGuide::favourites() const {
  const double largest = std::abs(gains_[kTens]) / kTensForEachOther;
  if (largest == 0) return {};
  const auto best_first = [&](std::vector<Genome>& genomes) {
    // Comparing the vectors themselves draws a false warning from g++ 13.
    std::ranges::sort(genomes, std::greater(), [&](const Genome& genome) {
      return std::pair(merit(genome), std::string(genome.begin(), genome.end()));
    });
    genomes.erase(std::unique(genomes.begin(), genomes.end()), genomes.end());
    genomes.resize(std::min(genomes.size(), kFavourites));
  };
  constexpr int kScalesForEachLevel = 8;
  std::vector<Genome> genomes;
  for (int ten = 0; ten <= 2 * level_; ++ten) {
    for (int scale = 1; scale <= 2 * kScalesForEachLevel * level_; ++scale) {
      genomes.push_back(balanced_near(ten, scale / largest / kScalesForEachLevel));
    }
  }
  best_first(genomes);
  // Moving a point from one rank to another keeps the balance.
  const Genome best = genomes.front();
  for (int from = 0; from < kRanks; ++from) {
    for (int to = 0; to < kRanks; ++to) {
      if (from == kTens || to == kTens || best[from] == 0 || best[to] == 2 * level_) continue;
      Genome& moved = genomes.emplace_back(best);
      --moved[from];
      ++moved[to];
    }
  }
  best_first(genomes);
  return genomes;
}

Genome TagGuide::improve(Genome genome, const Taste& /*taste*/) const {
  const std::vector<Genome> best = favourites();
  return best.empty() ? genome : best.front();
}

Genome TagGuide::vary(const Genome& genome, const Taste& /*taste*/, Dice& dice) const {
  const std::vector<Genome> best = favourites();
  return best.empty() ? genome : best[dice.below(best.size())];
}

std::vector<Genome> TagGuide::alternatives(const Genome& /*genome*/) const {
  std::vector<Genome> best = favourites();
  best.resize(std::min(best.size(), kAlternatives + 1));
  return best;
}

void TagGuide::transfer(Archive& archive) { archive(next_session_, gains_); }

}  // namespace pitboss
