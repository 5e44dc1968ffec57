// A stretch of dealt cards that every candidate plays in turn, with all that they have in common
// worked out once.

#include <algorithm>
#include <array>

HWY_BEFORE_NAMESPACE();
namespace pitboss::HWY_NAMESPACE {

// The tape is a window on the pass, and positions count from the window's start.
template <class Step>
class alignas(kLanes) Tape {
 public:
  // As many positions as leave room to spare in the first-level cache, in whole openings.
  static constexpr int kWindow = 20 * 1024 / sizeof(Position<Step>) / 12 * 12;

  explicit Tape(const Job& job)
      : shoes_(job.deal_plan(), session_layout(job.rules, job.games)),
        opener_(job),
        layout_(session_layout(job.rules, job.games)) {
    hwy::ZeroBytes<sizeof(positions_)>(&positions_);
  }

  const Position<Step>* at(int position) const { return &positions_[position]; }
  int size() const { return size_; }
  // Rounds begin only at positions before this one.
  int start_limit() const { return start_limit_; }

  void begin_pass(const ShoeAddress& first) {
    shoes_.open(first);
    dealt_ = size_ = 0;
    start_limit_ = layout_.start_limit;
  }

  // Deals until there are at least `size` positions.
  HWY_NOINLINE void extend(const Step& step, int size) {
    if (size <= size_) return;
    shoes_.deal(&cards_[dealt_], size + kLead - dealt_);
    typename Step::Memory memory = memory_;
    if (dealt_ == 0) {
      memory = step.fresh_shoe();
      for (int card = 0; card < kLead; ++card) step.see(memory, cards_[card]);
    }
    dealt_ = size + kLead;
    const int openings = std::min(size, start_limit_);
    int at = size_;
    for (; at < openings; ++at) {
      positions_[at] = {step.see(memory, cards_[at + kLead]), opener_.open(step, &cards_[at])};
    }
    for (; at < size; ++at) positions_[at].card = step.see(memory, cards_[at + kLead]);
    memory_ = memory;
    size_ = size;
  }

  // Moves the window past all its positions.
  void slide() {
    for (int card = 0; card < kLead; ++card) cards_[card] = cards_[size_ + card];
    start_limit_ -= size_;
    dealt_ = kLead;
    size_ = 0;
  }

 private:
  static constexpr int kLead = Step::kOpeningCards - 1;
  // The last window runs on until its last round ends, and no hand takes more than 21 cards.
  static constexpr int kCapacity = kWindow + (kMaxHands + 1) * kTwentyOne;

  Shoes shoes_;
  std::array<Lanes, kCapacity + kLead> cards_;
  std::array<Position<Step>, kCapacity> positions_;
  typename Step::Memory memory_{};
  Opener opener_;
  SessionLayout layout_;
  int dealt_ = 0;
  int size_ = 0;
  int start_limit_ = 0;
};

}  // namespace pitboss::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
