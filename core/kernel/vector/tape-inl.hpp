// A stretch of dealt cards that every candidate plays in turn, with what they all make of each card
// worked out once.

#include <algorithm>
#include <array>

HWY_BEFORE_NAMESPACE();
namespace pitboss::HWY_NAMESPACE {

// What a window's data may take of the first-level cache, leaving room to spare.
inline constexpr int kWindowBytes = 20 * 1024;

// The tape is a window on the pass, and steps count from the window's start.
template <class Step>
class alignas(kLanes) Tape {
 public:
  Tape(const Job& job, bool with_openings)
      : shoes_(job.deal_plan(), session_layout(job.rules, job.games), job.stream),
        layout_(session_layout(job.rules, job.games)),
        with_openings_(with_openings) {
    // The last stride reads openings past the start limit, though it uses none.
    if (with_openings) hwy::ZeroBytes<sizeof(openings_)>(&openings_);
  }

  Stretch<Step> at(int step) const {
    return {&pips_[step], &dealt_[step], with_openings_ ? &openings_[step] : nullptr};
  }
  // The steps to deal at a time.
  int window() const { return with_openings_ ? kWindowWithOpenings : kWindow; }
  int size() const { return size_; }
  // Rounds open only at steps before this one.
  int start_limit() const { return start_limit_; }

  void begin_pass(std::uint64_t first_session, int pass) {
    shoes_.open(first_session, pass);
    cards_ = size_ = 0;
    start_limit_ = layout_.start_limit;
  }

  // Deals until there are cards for at least `size` steps.
  HWY_INLINE void extend(const Table<Step>& table, int size) {
    if (HWY_UNLIKELY(size > size_)) deal_up_to(table, size);
  }

  // Moves the window on.
  void slide(int steps) {
    for (int card = steps; card < cards_; ++card) pips_[card - steps] = pips_[card];
    for (int step = steps; step < size_; ++step) {
      dealt_[step - steps] = dealt_[step];
      if (with_openings_) openings_[step - steps] = openings_[step];
    }
    start_limit_ -= steps;
    cards_ -= steps;
    size_ -= steps;
  }

 private:
  static constexpr int kStride = Step::kOpeningCards;
  static constexpr int kLead = kStride - 1;
  static constexpr int kStepBytes = kLanes + sizeof(typename Step::Dealt);
  static constexpr int kWindow = kWindowBytes / kStepBytes / kStride * kStride;
  static constexpr int kWindowWithOpenings =
      kWindowBytes / (kStepBytes + sizeof(typename Step::Opening)) / kStride * kStride;
  // The last window runs on until its last round ends, and no hand takes more than 21 cards.
  static constexpr int kOverrun = (kMaxHands + 1) * kTwentyOne;
  static constexpr int kCapacity = kWindow + kOverrun;

  HWY_NOINLINE void deal_up_to(const Table<Step>& table, int size) {
    const Step& step = table.step;
    shoes_.deal(&pips_[cards_], size + kLead - cards_);
    typename Step::Memory memory = memory_;
    if (cards_ == 0) {
      memory = step.fresh_shoe();
      for (int card = 0; card < kLead; ++card) step.see(memory, pips_[card]);
    }
    for (int at = size_; at < size; ++at) dealt_[at] = step.see(memory, pips_[at + kLead]);
    memory_ = memory;
    const int openings = with_openings_ ? std::min(size, start_limit_) : 0;
    for (int at = size_; at < openings; ++at) openings_[at] = table.opener.open(step, &pips_[at]);
    cards_ = size + kLead;
    size_ = size;
  }

  Shoes shoes_;
  std::array<Lanes, kCapacity + kLead> pips_;
  std::array<typename Step::Dealt, kCapacity> dealt_;
  std::array<typename Step::Opening, kWindowWithOpenings + kOverrun> openings_;
  typename Step::Memory memory_{};
  SessionLayout layout_;
  bool with_openings_;
  int cards_ = 0;
  int size_ = 0;
  int start_limit_ = 0;
};

}  // namespace pitboss::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
