#include "search/driver.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "search/bookmark.hpp"
#include "search/cluster/team.hpp"
#include "search/stopwatch.hpp"
#include "search/workers.hpp"

namespace pitboss {
namespace {

// The share of a request that lies before this session.
double share_before(const Request& request, std::uint64_t session) {
  return static_cast<double>(session - request.sessions.begin) /
         static_cast<double>(std::max<std::uint64_t>(request.sessions.size(), 1));
}

// Judges the time left from the pace so far.
class Outlook {
 public:
  explicit Outlook(double done_before) : done_before_(done_before) {}

  double seconds_left(double done) const {
    constexpr double kSecondsToJudge = 0.05;
    const double seconds = stopwatch_.seconds();
    if (seconds < kSecondsToJudge || done <= done_before_) return 0;
    return seconds * (1 - done) / (done - done_before_);
  }

 private:
  Stopwatch stopwatch_;
  double done_before_;
};

class Driver {
 public:
  Driver(Search& search, const Resources& resources, const Supervision& supervision)
      : search_(search),
        supervision_(supervision),
        team_(supervision.team != nullptr ? *supervision.team : team_of_one_),
        bookmark_(supervision.bookmark != nullptr ? *supervision.bookmark : blank_bookmark_),
        pacer_(resources) {}

  std::optional<Effort> run() {
    while (const std::optional<Request> request = search_.ask()) {
      Prefix prefix = bookmark_.take(*request);
      if (!outlook_) outlook_.emplace(search_.progress(share_before(*request, prefix.end)));
      while (prefix.end < request->sessions.end) {
        // The first step is short, and leaves something to show.
        const bool stopping = rounds_ > 0 && should_stop();
        if (stopping || seconds_until_save() <= 0) save(*request, prefix);
        if (stopping) return cut_short(*request, std::move(prefix));
        play_stage(*request, prefix);
      }
      search_.tell(std::move(prefix.tallies));
    }
    bookmark_.prefixes.clear();
    if (unsaved_ && supervision_.save) supervision_.save();
    return effort(rounds_);
  }

 private:
  bool should_stop() const { return supervision_.should_stop && supervision_.should_stop(); }

  double seconds_until_save() const {
    return supervision_.seconds_until_save ? supervision_.seconds_until_save()
                                           : std::numeric_limits<double>::infinity();
  }

  Effort effort(std::uint64_t rounds) const {
    return {pacer_.resources(), stopwatch_.seconds(), rounds, team_.ranks()};
  }

  void play_stage(const Request& request, Prefix& prefix) {
    const std::uint64_t rounds_before = rounds_in(prefix.tallies);
    SessionRange left = {prefix.end, request.sessions.end};
    team_.play(
        pacer_, {request, left, prefix.tallies, seconds_until_save()},
        [&](SessionRange now_left, std::uint64_t rounds) {
          const double done = search_.progress(share_before(request, now_left.begin));
          const Progress progress{done, effort(rounds_ + rounds), outlook_->seconds_left(done)};
          if (supervision_.report) supervision_.report(progress);
          return !should_stop();
        });
    prefix.end = left.begin;
    rounds_ += rounds_in(prefix.tallies) - rounds_before;
    if (request.jobs.front().stream.purpose == Purpose::report) {
      bookmark_.furthest = std::max(bookmark_.furthest, prefix.end);
    }
    unsaved_ = true;
  }

  void save(const Request& request, Prefix& prefix) {
    if (!supervision_.save || !std::exchange(unsaved_, false)) return;
    bookmark_.put(request, std::move(prefix));
    supervision_.save();
    prefix = bookmark_.take(request);
  }

  std::optional<Effort> cut_short(const Request& request, Prefix prefix) {
    const double done = search_.progress(share_before(request, prefix.end));
    if (!search_.cut_short(std::move(prefix.tallies))) return std::nullopt;
    Effort partial = effort(rounds_);
    partial.partial = true;
    partial.done = done;
    return partial;
  }

  Search& search_;
  const Supervision& supervision_;
  Team team_of_one_;
  Bookmark blank_bookmark_;
  Team& team_;
  Bookmark& bookmark_;
  Pacer pacer_;
  Stopwatch stopwatch_;
  std::optional<Outlook> outlook_;
  std::uint64_t rounds_ = 0;
  bool unsaved_ = false;
};

}  // namespace

Effort run(Search& search, const Resources& resources,
           const std::function<void(const Progress&)>& report) {
  return run_supervised(search, resources, {.report = report}).value();
}

std::optional<Effort> run_supervised(Search& search, const Resources& resources,
                                     const Supervision& supervision) {
  std::optional<Effort> effort;
  with_threads(resources.threads, [&] { effort = Driver(search, resources, supervision).run(); });
  return effort;
}

Forecast forecast(Search& search, const Resources& resources, const Supervision& supervision) {
  const int ranks = supervision.team != nullptr ? supervision.team->ranks() : 1;
  const std::optional<Request> request = search.ask();
  if (!request) return {.resources = resources, .ranks = ranks};
  const std::uint64_t resumed_at = supervision.bookmark != nullptr
                                       ? Bookmark(*supervision.bookmark).take(*request).end
                                       : request->sessions.begin;
  const double to_do = 1 - search.progress(share_before(*request, resumed_at));

  Request sample = *request;
  for (Job& job : sample.jobs) job.games = std::min(job.games, kGamesInASample);
  // The share of the search that one session of the sample is.
  const double per_session = (search.progress(1) - search.progress(0)) /
                             static_cast<double>(sample.sessions.size()) *
                             work_per_session(sample) / work_per_session(*request);

  // Only the last step shows the full speed: the earlier ones are small, or start the backend.
  constexpr int kSteps = 4;
  std::vector<Tally> tallies(sample.candidates());
  SessionRange left = sample.sessions;
  Pacer pacer(resources);
  double seconds = 0;
  with_threads(resources.threads, [&] {
    std::uint64_t begin = left.begin;
    int steps = 0;
    Stopwatch stopwatch;
    Team().play(pacer, {sample, left, tallies}, [&](SessionRange now_left, std::uint64_t) {
      const auto sessions =
          static_cast<double>(now_left.begin - std::exchange(begin, now_left.begin));
      seconds = std::exchange(stopwatch, {}).seconds() * to_do / (sessions * per_session) / ranks;
      return ++steps < kSteps;
    });
  });
  const double sampled = static_cast<double>(left.begin - sample.sessions.begin) * per_session;
  return {static_cast<double>(rounds_in(tallies)) * to_do / sampled, seconds, resources, ranks};
}

}  // namespace pitboss
