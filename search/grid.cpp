#include "search/grid.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <utility>

#include "search/archive.hpp"

namespace pitboss {
namespace {

// A tally is seven times its packed size, so only so many are unpacked at once. Checkpoints rely on
// this number.
constexpr std::size_t kCandidatesPerBlock = 1024;
// Enough rounds for each candidate that packing its tally costs little beside playing them.
constexpr std::int64_t kRoundsInFirstPass = 1 << 19;
constexpr int kGrowthOfPasses = 4;
// Passes hold the tallies of all blocks at once, which beyond this only a checkpoint is worth.
constexpr std::size_t kMostBlocksInPasses = 256;

}  // namespace

Grid::Grid(const Experiment& experiment, const Space& space, const Objective& objective,
           std::uint64_t sessions, bool will_be_saved)
    : experiment_(experiment),
      space_(space),
      objective_(objective),
      sessions_(sessions),
      will_be_saved_(will_be_saved),
      blocks_((space.size() + kCandidatesPerBlock - 1) / kCandidatesPerBlock) {}

std::optional<Request> Grid::ask() {
  const std::size_t block = furthest_behind();
  if (blocks_.empty() || blocks_[block].played >= sessions_) return std::nullopt;
  std::vector<Strategy> strategies(size_of(block));
  for (std::size_t i = 0; i < strategies.size(); ++i) {
    strategies[i] = space_[block * kCandidatesPerBlock + i];
  }
  const std::uint64_t played = blocks_[block].played;
  return lineup_.request(experiment_, strategies, Purpose::report, {played, end_of_pass(played)});
}

void Grid::tell(std::vector<Tally> tallies) {
  const std::size_t block = furthest_behind();
  add_packed(blocks_[block].tallies, tallies);
  const std::uint64_t played = sessions_in(tallies.front());
  blocks_[block] = played < sessions_ || will_be_saved_
                       ? Block{played, pack(tallies)}
                       : Block{played, "", summarise_block(block, tallies)};
}

bool Grid::cut_short(std::vector<Tally> tallies) {
  if (rounds_in(tallies) > 0) tell(std::move(tallies));
  return most_played() > 0;
}

void Grid::transfer(Archive& archive) {
  const std::size_t blocks = blocks_.size();
  archive(blocks_);
  if (!archive.restoring()) return;
  require_sound(blocks_.size() == blocks);
  tbb::parallel_for(std::size_t{0}, blocks, [&](std::size_t block) {
    for (const Tally& tally : unpack_checked(blocks_[block].tallies, size_of(block))) {
      require_sound(sessions_in(tally) == blocks_[block].played);
    }
  });
}

double Grid::progress(double of_request) const {
  const std::size_t asked = furthest_behind();
  double done = 0;
  for (std::size_t block = 0; block < blocks_.size(); ++block) {
    const std::uint64_t played = blocks_[block].played;
    const double more =
        block == asked ? of_request * static_cast<double>(end_of_pass(played) - played) : 0;
    done += (static_cast<double>(played) + more) * static_cast<double>(size_of(block));
  }
  return done / static_cast<double>(space_.size()) / static_cast<double>(sessions_);
}

std::vector<Standing> Grid::ranking(double confidence) && {
  // Two candidates can be compared batch by batch, whatever their sessions, if both have every
  // batch.
  const std::uint64_t enough = std::clamp<std::uint64_t>(most_played(), 1, kBatches);
  std::vector<Standing> standings;
  standings.reserve(space_.size());
  // Freed from the last, the tallies' memory goes back to the system as the standings take more.
  for (std::size_t block = blocks_.size(); block-- > 0;) {
    if (blocks_[block].played < enough) continue;
    Block taken = std::move(blocks_[block]);
    if (taken.standings.empty()) {
      std::vector<Tally> tallies(size_of(block));
      add_packed(taken.tallies, tallies);
      taken.standings = summarise_block(block, tallies);
    }
    standings.insert(standings.end(), taken.standings.begin(), taken.standings.end());
  }
  if (!standings.empty()) rank(standings, objective_, confidence);
  return standings;
}

std::vector<Standing> Grid::summarise_block(std::size_t block,
                                            const std::vector<Tally>& tallies) const {
  std::vector<Standing> standings(tallies.size());
  tbb::parallel_for(std::size_t{0}, tallies.size(), [&](std::size_t i) {
    const std::size_t candidate = block * kCandidatesPerBlock + i;
    standings[i] =
        summarise(candidate, tallies[i], experiment_.stakes(), objective_, space_[candidate]);
  });
  return standings;
}

std::size_t Grid::size_of(std::size_t block) const {
  return std::min(kCandidatesPerBlock, space_.size() - block * kCandidatesPerBlock);
}

std::size_t Grid::furthest_behind() const {
  return std::ranges::min_element(blocks_, {}, &Block::played) - blocks_.begin();
}

std::uint64_t Grid::most_played() const {
  return blocks_.empty() ? 0 : std::ranges::max_element(blocks_, {}, &Block::played)->played;
}

std::uint64_t Grid::end_of_pass(std::uint64_t played) const {
  if (blocks_.size() == 1 || (blocks_.size() > kMostBlocksInPasses && !will_be_saved_))
    return sessions_;
  const std::int64_t rounds = most_rounds(experiment_.rules, experiment_.games);
  std::uint64_t end = (kRoundsInFirstPass / rounds / kBatches + 1) * kBatches;
  while (end <= played) end *= kGrowthOfPasses;
  return std::min(end, sessions_);
}

}  // namespace pitboss
