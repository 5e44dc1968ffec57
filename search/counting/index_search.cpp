#include "search/counting/index_search.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "search/archive.hpp"

namespace pitboss {

template <class Cereal>
void serialize(Cereal& archive, Row& row) {
  int index = row.index();
  archive(index);
  row = Row(index);
}

template <class Cereal>
void serialize(Cereal& archive, FoundIndex& found) {
  ListedIndex& index = found.index;
  archive(index.hand, index.upcard, index.action, index.count, index.instead_of, found.crossing,
          found.crossing_se, found.worth);
}

template <class Cereal>
void serialize(Cereal& archive, Question& question) {
  archive(question.hand, question.upcard, question.found);
  Actions open;
  for (const Action decision : kDecisions) {
    bool is_open = question.open.has(decision);
    archive(is_open);
    open.add_if(is_open, decision);
  }
  question.open = open;
}

namespace {

struct StagePlan {
  Purpose purpose;
  int fewer_sessions;  // by this factor
};
constexpr std::array<StagePlan, IndexSearch::kStages> kPlan = {
    {{Purpose::search, 32}, {Purpose::select, 4}, {Purpose::report, 1}}};

constexpr std::size_t kMostValuable = 30;
// A tally with a count is large.
constexpr std::size_t kCandidatesPerRequest = 64;
// Insurance is forced with every hand, so each needs fewer sessions.
constexpr int kFewerSessionsForInsurance = 8;

double worth_of(const Question& question) {
  double worth = 0;
  for (const FoundIndex& found : question.found) worth += found.worth;
  return worth;
}

// Whether a restored question could have come from the one that was first asked.
bool follows_from(const Question& restored, const Question& first) {
  const auto is_about_it = [&](const auto& about) {
    return about.hand == first.hand && about.upcard == first.upcard;
  };
  const auto answers_it = [&](const FoundIndex& found) {
    const ListedIndex& index = found.index;
    return is_about_it(index) && std::max(index.action, index.decision()) <= kActions.back() &&
           first.open.has(index.decision());
  };
  const auto reopened = [&](Action decision) {
    return restored.open.has(decision) && !first.open.has(decision);
  };
  return is_about_it(restored) && std::ranges::none_of(kDecisions, reopened) &&
         restored.found.size() <= kDecisions.size() &&
         std::ranges::all_of(restored.found, answers_it);
}

}  // namespace

std::vector<ListedIndex> listed(const std::vector<FoundIndex>& found) {
  std::vector<ListedIndex> list(found.size());
  std::ranges::transform(found, list.begin(), &FoundIndex::index);
  return list;
}

IndexSearch::IndexSearch(const Experiment& experiment, const Chart& chart, std::uint64_t sessions)
    : experiment_(experiment), chart_(chart), sessions_(sessions), reader_(experiment_, chart_) {
  const Rules& rules = experiment_.rules;
  if (offers_insurance(rules, Card::ace)) {
    questions_.push_back({std::nullopt, Card::ace, {Action::hit}});
  }
  for (const Row row : kRows) {
    Actions open = allowed_actions(rules, row.opening_hand(), 1);
    open.remove(Action::stand);
    for (const Card upcard : kCards) {
      const Question question{row, upcard, open};
      if (open != Actions() && !deals_of(question).empty()) questions_.push_back(question);
    }
  }
  agenda_.resize(questions_.size());
  std::iota(agenda_.begin(), agenda_.end(), 0);
  usual_work_ = usual_work();
}

std::uint64_t IndexSearch::usual_sessions(const Experiment& experiment) {
  constexpr std::int64_t kRoundsAtMost = 20'000'000;
  return std::max<std::int64_t>(kRoundsAtMost / most_rounds(experiment.rules, experiment.games), 1);
}

std::vector<IndexSearch::Deal> IndexSearch::deals_of(const Question& question) const {
  const Rules& rules = experiment_.rules;
  std::vector<Deal> deals;
  for (const Card first : kCards) {
    for (const Card second : kCards) {
      const Hand hand = hand_of(first, second);
      if (first > second ||
          (question.hand && row_for(hand, allowed_actions(rules, hand, 1)) != *question.hand)) {
        continue;
      }
      const auto copies = [&](Card card) {
        return rules.decks * copies_per_deck(card) - (card == question.upcard ? 1 : 0);
      };
      const int ways = copies(first) * (hand.pair ? copies(second) - 1 : 2 * copies(second));
      deals.push_back(
          {ForcedOpening::of(first, second, question.upcard), static_cast<double>(ways)});
    }
  }
  return deals;
}

// A hand that draws goes on by the standing indices found so far. It never comes back to its own
// total, whose index would overrule the action under test.
Counter IndexSearch::counter_for(const Question& question) const {
  Counter counter{.system = experiment_.counter->system};
  if (!question.hand) return counter;
  for (const Question& other : questions_) {
    if (!other.hand || other.upcard != question.upcard || other.hand->is_pair() ||
        other.hand->total() == question.hand->total()) {
      continue;
    }
    for (const FoundIndex& found : other.found) {
      if (found.index.decision() != Action::hit) continue;
      counter.indices.at(*other.hand, other.upcard, Action::hit) = found.index.index();
    }
  }
  return counter;
}

// The tallies will come deal by deal, and within each in the order of actions_to_play().
void IndexSearch::add_jobs(const Question& question, Request& request) {
  const std::vector<Action> actions = reader_.actions_to_play(question);
  std::vector<Chart>& charts = asked_charts_.emplace_back(actions.size(), chart_);
  Job job = experiment_.job(charts, kPlan.at(stage_).purpose);
  job.counter = counter_for(question);
  for (std::size_t i = 0; question.hand && i < actions.size(); ++i) {
    charts[i].at(*question.hand, question.upcard) = code_for(actions[i]);
  }
  for (const Deal& deal : deals_of(question)) {
    job.opening = deal.opening;
    if (question.hand) {
      request.jobs.push_back(job);
      continue;
    }
    job.candidates = {&chart_, 1};
    for (const Action action : actions) {
      job.counter->indices.insurance = action == Action::hit ? Index::from(INT16_MIN) : Index();
      request.jobs.push_back(job);
    }
  }
}

std::uint64_t IndexSearch::sessions_in(int stage, bool insurance) const {
  const int fewer = kPlan.at(stage).fewer_sessions * (insurance ? kFewerSessionsForInsurance : 1);
  return (sessions_ / fewer / kBatches + 1) * kBatches;
}

// With all of its decisions open, as they are at first.
double IndexSearch::most_candidates(const Question& question) const {
  const Actions actions = question.hand
                              ? allowed_actions(experiment_.rules, question.hand->opening_hand(), 1)
                              : Actions{Action::stand, Action::hit};
  return static_cast<double>(
      std::ssize(deals_of(question)) *
      std::ranges::count_if(kActions, [&](Action action) { return actions.has(action); }));
}

// What the later stages play depends on what the earlier ones find. These are the usual figures.
std::array<double, IndexSearch::kStages> IndexSearch::usual_work() const {
  constexpr double kShareLeftOpen = 0.3;
  constexpr double kCandidatesOfAValuableHand = 5;
  double of_hands = 0;
  double of_insurance = 0;
  for (const Question& question : questions_) {
    (question.hand ? of_hands : of_insurance) += most_candidates(question);
  }
  std::array<double, kStages> work = {of_hands, kShareLeftOpen * of_hands,
                                      kCandidatesOfAValuableHand * kMostValuable};
  for (int stage = 0; stage < kStages; ++stage) {
    work[stage] = work[stage] * static_cast<double>(sessions_in(stage, false)) +
                  of_insurance * static_cast<double>(sessions_in(stage, true));
  }
  return work;
}

std::optional<Request> IndexSearch::ask() {
  if (stage_ == kStages) return std::nullopt;
  const bool insurance = !questions_[agenda_[answered_]].hand;
  Request request{{}, {0, sessions_in(stage_, insurance)}};
  asked_charts_.clear();
  asked_ = answered_;
  do {
    add_jobs(questions_[agenda_[asked_++]], request);
  } while (!insurance && asked_ < agenda_.size() && request.candidates() < kCandidatesPerRequest);
  return request;
}

void IndexSearch::tell(std::vector<Tally> tallies) {
  std::vector<std::size_t> first_tally = {0};
  for (std::size_t at = answered_; at < asked_; ++at) {
    const Question& question = questions_[agenda_[at]];
    first_tally.push_back(first_tally.back() +
                          deals_of(question).size() * reader_.actions_to_play(question).size());
  }
  tbb::parallel_for(answered_, asked_, [&](std::size_t at) {
    Question& question = questions_[agenda_[at]];
    std::size_t tally = first_tally[at - answered_];
    std::map<Action, CountSample> samples;
    for (const Deal& deal : deals_of(question)) {
      for (const Action action : reader_.actions_to_play(question)) {
        samples[action].add({tallies[tally++].by_count, PointScale(experiment_.rules)},
                            deal.weight);
      }
    }
    reader_.read(question, samples);
  });
  answered_ = asked_;
  while (answered_ == agenda_.size() && stage_ < kStages) begin_next_stage();
}

void IndexSearch::begin_next_stage() {
  answered_ = asked_ = 0;
  std::erase_if(agenda_, [&](std::size_t at) { return questions_[at].open == Actions(); });
  if (++stage_ < kStages - 1) return;
  std::ranges::stable_sort(agenda_, std::greater(),
                           [&](std::size_t at) { return worth_of(questions_[at]); });
  agenda_.resize(stage_ == kStages ? 0 : std::min(agenda_.size(), kMostValuable));
  std::ranges::sort(agenda_);
}

bool IndexSearch::cut_short(std::vector<Tally> /*tallies*/) {
  stage_ = kStages;
  return !found().empty();
}

double IndexSearch::progress(double of_request) const {
  if (stage_ == kStages) return 1;
  std::vector<double> work_before = {0};  // each question of this stage, and then the next stage
  for (const std::size_t at : agenda_) {
    const Question& question = questions_[at];
    work_before.push_back(work_before.back() +
                          most_candidates(question) *
                              static_cast<double>(sessions_in(stage_, !question.hand)));
  }
  const double of_stage =
      std::lerp(work_before[answered_], work_before[asked_], of_request) / work_before.back();
  const double earlier = std::accumulate(usual_work_.begin(), usual_work_.begin() + stage_, 0.0);
  return (earlier + of_stage * usual_work_.at(stage_)) /
         std::accumulate(usual_work_.begin(), usual_work_.end(), 0.0);
}

void IndexSearch::transfer(Archive& archive) {
  const std::vector<Question> before = questions_;
  archive(questions_, stage_, agenda_, answered_);
  if (!archive.restoring()) return;
  asked_ = answered_;
  const auto is_listed = [&](std::size_t at) { return at < questions_.size(); };
  require_sound(std::ranges::equal(questions_, before, follows_from) && stage_ >= 0 &&
                (stage_ == kStages || (stage_ < kStages && answered_ < agenda_.size())) &&
                std::ranges::all_of(agenda_, is_listed) &&
                std::ranges::adjacent_find(agenda_, std::greater_equal()) == agenda_.end());
}

std::vector<FoundIndex> IndexSearch::found() const {
  std::vector<FoundIndex> all;
  for (const Question& question : questions_) {
    all.insert(all.end(), question.found.begin(), question.found.end());
  }
  std::ranges::stable_sort(all, std::greater(), &FoundIndex::worth);
  const CountLevels levels(experiment_.counter->system, experiment_.rules.decks);
  // One at a time, from the least valuable, in case two cover for each other.
  for (std::size_t at = all.size(); at-- > 0;) {
    if (changes_a_play(experiment_.rules, chart_, levels, to_indices(listed(all)), all[at].index)) {
      continue;
    }
    all.erase(all.begin() + static_cast<std::ptrdiff_t>(at));
  }
  return all;
}

}  // namespace pitboss
