#include "apps/play/script.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <boost/algorithm/string/case_conv.hpp>

#include "apps/output/numbers.hpp"
#include "core/input_error.hpp"
#include "core/text/lines.hpp"

namespace pitboss {
namespace {

// The letters of --actions, used up one decision at a time.
class Script {
 public:
  Script(const Rules& rules, const std::string& letters)
      : rules_(rules), letters_(boost::to_upper_copy(letters)) {
    std::erase_if(letters_, [](char letter) { return letter == ' ' || letter == ','; });
  }

  bool insures() {
    const bool taken = used_ < letters_.size() && letters_[used_] == kInsuranceLetter;
    if (taken) ++used_;
    return taken;
  }

  Action decide(const Round& round, std::size_t number) {
    const Actions allowed = round.allowed(rules_);
    std::vector<std::string> choices;
    for (const Action action : kActions) {
      const char letter = kActionLetters[static_cast<int>(action)];
      if (!allowed.has(action)) continue;
      choices.push_back(fmt::format("{} ({})", letter, name(action)));
      if (used_ == letters_.size() || letters_[used_] != letter) continue;
      ++used_;
      return action;
    }
    const Total total = round.hand(round.current()).total;
    throw InputError(fmt::format(
        "--actions: {} for {} {} in round {}; write one of {}",
        used_ == letters_.size()
            ? "no letter is left"
            : fmt::format("letter {}, '{}', is not allowed", used_ + 1, letters_[used_]),
        total.soft ? "soft" : "hard", total.value, number, fmt::join(choices, ", ")));
  }

  void require_used_up() const {
    if (used_ == letters_.size()) return;
    throw InputError(
        fmt::format("--actions: '{}' is left over when the cards end; remove it (a forced stand "
                    "takes no letter)",
                    excerpt(letters_.substr(used_))));
  }

 private:
  Rules rules_;
  std::string letters_;
  std::size_t used_ = 0;
};

// Follows the cards through the rules' shuffles, and refuses one that the shoe does not hold.
class GivenShoe {
 public:
  explicit GivenShoe(const Rules& rules) : rules_(rules) {}

  // Between rounds. True if the next begins a fresh shoe.
  bool shuffle_if_due() {
    const bool due = rules_.game_is_one_round() ||
                     (rules_.shuffle == Shuffle::cut_card && dealt_ >= rules_.cut_card());
    if (due) dealt_ = 0;
    return due;
  }

  // `number` is its place among all that are given, from 1.
  Card take(Card card, std::size_t number) {
    if (rules_.infinite()) return card;
    const int from_this_shoe = dealt_++ % rules_.shoe_cards();
    if (from_this_shoe == 0) gone_ = {};
    const int copies = rules_.decks * copies_per_deck(card);
    if (gone_[column(card)]++ < copies) return card;
    throw InputError(
        fmt::format("--cards: card {} is one {} too many: the shoe that began at card {} holds {}; "
                    "change it, or raise rules.decks",
                    number, name(card), number - from_this_shoe, copies));
  }

 private:
  Rules rules_;
  int dealt_ = 0;  // since the last shuffle between rounds
  std::array<int, kRanks> gone_{};
};

// Appends whole rounds until the cards are used up.
void append_rounds(const Rules& rules, Watcher& watcher, const Player& player,
                   const std::vector<Card>& cards, std::vector<Transcript>& rounds) {
  GivenShoe shoe(rules);
  for (std::size_t dealt = 0; dealt < cards.size();) {
    if (shoe.shuffle_if_due()) watcher.shuffle();
    const std::size_t first = dealt;
    rounds.push_back(watcher.play(player, [&](const Round& round) {
      if (dealt < cards.size()) {
        ++dealt;
        return shoe.take(cards[dealt - 1], dealt);
      }
      throw InputError(fmt::format(
          "--cards: round {}, from card {}, needs another card for the {}; add it, or remove the "
          "{} left over",
          rounds.size() + 1, first + 1, round.dealers_card() ? "dealer" : "player",
          counted(dealt - first, "card")));
    }));
  }
}

}  // namespace

std::vector<Transcript> play_cards(const Rules& rules, const std::optional<Counter>& counter,
                                   const std::vector<Card>& cards, const Chart& chart) {
  std::vector<Transcript> rounds;
  Watcher watcher(rules, counter);
  append_rounds(rules, watcher, watcher.following(chart), cards, rounds);
  return rounds;
}

std::vector<Transcript> play_cards(const Rules& rules, const std::optional<Counter>& counter,
                                   const std::vector<Card>& cards, const std::string& letters) {
  std::vector<Transcript> rounds;
  Script script(rules, letters);
  const Player player{
      .decide = [&](const Round& round) { return script.decide(round, rounds.size() + 1); },
      .insures = [&](const Round&) { return script.insures(); }};
  Watcher watcher(rules, counter);
  append_rounds(rules, watcher, player, cards, rounds);
  script.require_used_up();
  return rounds;
}

}  // namespace pitboss
