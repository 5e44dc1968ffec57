#include "search/bookmark.hpp"

#include <algorithm>
#include <utility>

#include "search/checksum.hpp"

namespace pitboss {
namespace {

// Tells apart the requests of one search. It leaves out where the sessions end, which extending the
// search changes. A later release that computed it differently would play the prefix again.
std::uint64_t fingerprint(const Request& request) {
  Checksum sum;
  const auto add = [&sum](auto... values) {
    (sum.add_number(static_cast<std::uint64_t>(values)), ...);
  };
  add(request.sessions.begin);
  for (const Job& job : request.jobs) {
    const Rules& rules = job.rules;
    add(rules.decks, rules.shuffle, rules.cut_card(), rules.upcard, rules.soft17,
        rules.blackjack_pays.numerator, rules.blackjack_pays.denominator, rules.blackjack,
        rules.both_bust, rules.doubling, rules.max_hands, rules.double_after_split,
        rules.resplit_aces, rules.hit_split_aces, rules.surrender, rules.hole_card);
    add(job.games, job.stream.seed, job.stream.purpose, job.details, job.candidates.size());
    if (job.opening) add(job.opening->cards[0], job.opening->cards[1], job.opening->cards[2]);
    if (job.counter) {
      for (const Card card : kCards) add(job.counter->system.tag(card));
      for (const int units : job.counter->bets) add(units);
    }
    sum.add({reinterpret_cast<const char*>(job.candidates.data()), job.candidates.size_bytes()});
  }
  return sum.value();
}

}  // namespace

Prefix Bookmark::take(const Request& request) {
  const auto found = prefixes.empty()
                         ? prefixes.end()
                         : std::ranges::find(prefixes, fingerprint(request), &Prefix::request);
  if (found != prefixes.end()) {
    Prefix prefix = std::move(*found);
    prefixes.erase(found);
    const auto is_whole = [&](const Tally& tally) {
      return sessions_in(tally) == prefix.end - request.sessions.begin;
    };
    if (prefix.end <= request.sessions.end && prefix.tallies.size() == request.candidates() &&
        std::ranges::all_of(prefix.tallies, is_whole)) {
      return prefix;
    }
  }
  return {.end = request.sessions.begin, .tallies = std::vector<Tally>(request.candidates())};
}

void Bookmark::put(const Request& request, Prefix prefix) {
  if (prefix.end == request.sessions.begin) return;
  prefix.request = fingerprint(request);
  prefixes.push_back(std::move(prefix));
}

}  // namespace pitboss
