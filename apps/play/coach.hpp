// Judges the player's decisions, and keeps the mistakes.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace pitboss {

// One answer to a question at the table.
struct Option {
  std::string name;
  char key;
  double ev;  // in bets
};

// A decision that the player faces.
struct Dilemma {
  std::string situation;        // "hard 16 against 10"
  std::vector<Option> options;  // best first
  bool exact = true;

  // "hit -50.7%, stand -54.3%".
  std::string hint() const;
};

class Coach {
 public:
  // Says what was wrong with the choice; empty if nothing was.
  std::string judge(const Dilemma& dilemma, const Option& chosen, double bet, std::uint64_t round);
  // Whole lines.
  std::string summary() const;

 private:
  struct Mistake {
    std::uint64_t round;
    std::string situation;
    std::string played;
    std::string best;
    double cost;  // money
  };

  std::uint64_t decisions_ = 0;
  std::vector<Mistake> mistakes_;
};

}  // namespace pitboss
