#include "apps/play/game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "apps/config/value_types.hpp"
#include "apps/output/numbers.hpp"
#include "apps/output/output_file.hpp"
#include "apps/output/rounds.hpp"
#include "apps/play/script.hpp"

namespace pitboss {
namespace {

// Sums of money drift in their last binary digits.
double tidy(double money) { return std::round(money * 1e8) / 1e8; }

char key_for(char letter) { return static_cast<char>(std::tolower(letter)); }
char key_for(Action action) { return key_for(kActionLetters[static_cast<int>(action)]); }

void say(const std::string& label, const std::string& text) {
  print(fmt::format("  {:<8}{}\n", label, text));
}

// "[d]ouble  [h]it  s[p]lit". The order gives no hint.
std::string menu(std::vector<Option> options) {
  std::ranges::sort(options, {}, [](const Option& option) {
    return std::string_view("hsdprin").find(option.key);
  });
  std::string text;
  for (Option& option : options) {
    text += "  " + option.name.replace(option.name.find(option.key), 1, {'[', option.key, ']'});
  }
  return text;
}

}  // namespace

Game::Game(const Experiment& experiment, double bankroll, Hints hints)
    : experiment_(experiment),
      hints_(hints),
      first_bankroll_(bankroll),
      bankroll_(bankroll),
      bet_(experiment.bet),
      dealer_(experiment),
      watcher_(experiment.rules, experiment.counter),
      onlooker_(experiment.rules) {}

void Game::play() {
  try {
    while (bankroll_ >= kLeastBet) play_round();
    print("\nYour bankroll is gone.\n");
  } catch (const Keyboard::Left&) {
    if (staked_ > 0) print("The round is called off, and your bet comes back.\n");
  }
  print(fmt::format("\nYou leave with {} after {}: {}.\n{}", dollars(bankroll_),
                    counted(rounds_, "round"), signed_dollars(tidy(bankroll_ - first_bankroll_)),
                    coach_.summary()));
}

void Game::play_round() {
  const Rules& rules = experiment_.rules;
  print("\n");
  if (dealer_.begin_round()) {
    onlooker_.shuffle();
    watcher_.shuffle();
    if (!rules.game_is_one_round()) print("The dealer shuffles.\n");
  }
  ask_bet();
  staked_ = 1;
  hands_ = {{}};
  dealers_.clear();
  const Player player{.decide = [this](const Round& round) { return ask_action(round); },
                      .insures = [this](const Round& round) { return ask_insurance(round); }};
  const Round round = watcher_.play(player, [this](const Round& now) { return deal(now); }).round;

  onlooker_.end_round();
  show_table(round);
  const double won = tidy(bet_ * PointScale(rules).bets(round.winnings(rules)));
  bankroll_ = tidy(bankroll_ + won);
  staked_ = 0;
  ++rounds_;
  say("Result", won == 0
                    ? "You break even."
                    : fmt::format("You {} {}.", won > 0 ? "win" : "lose", dollars(std::abs(won))));
}

void Game::ask_bet() {
  bet_ = std::min(bet_, bankroll_);
  for (;;) {
    const std::string answer =
        keyboard_.ask(fmt::format("Round {}. You have {}. Bet [{}]: ", rounds_ + 1,
                                  dollars(bankroll_), dollars(bet_)),
                      true);
    if (answer.empty()) return;
    if (show_count(answer)) continue;
    const std::optional<double> bet =
        value_types::money(kLeastBet, HUGE_VAL).parse({.key = "bet", .value = answer});
    if (bet && *bet <= bankroll_) {
      bet_ = *bet;
      return;
    }
    print(bet ? fmt::format("  You cannot bet more than your {}.\n", dollars(bankroll_))
              : "  Type an amount above zero, Enter for the one shown, or q to leave.\n");
  }
}

Card Game::deal(const Round& round) {
  if (dealer_.cards_left() == 0) print("  The shoe is empty, and the dealer shuffles.\n");
  const Face face = dealer_.deal();
  onlooker_.watch(round, face.card);
  (round.dealers_card() ? dealers_ : hands_.at(round.current())).push_back(face);
  return face.card;
}

Action Game::ask_action(const Round& round) {
  const Rules& rules = experiment_.rules;
  const Hand& hand = round.hand(round.current());
  const Advice advice = onlooker_.advise(round);
  Dilemma dilemma{
      .situation = round.allowed(rules).has(Action::split)
                       ? fmt::format("{0},{0}", name(hand.first))
                       : fmt::format("{} {}", hand.total.soft ? "soft" : "hard", hand.total.value),
      .options = {},
      .exact = advice.exact};
  if (rules.upcard == Upcard::shown) {
    dilemma.situation += fmt::format(" against {}", name(round.dealer().first));
  }
  const auto costs = [](Action action) {
    return action == Action::double_down || action == Action::split ? 1 : 0;
  };
  std::vector<Option> dear;
  for (const auto [action, ev] : advice.choices) {
    (can_add(costs(action)) ? dilemma.options : dear)
        .push_back({std::string(name(action)), key_for(action), ev});
  }
  show_table(round);
  const char key = ask(dilemma, dear).key;
  const Action action =
      *std::ranges::find_if(kActions, [key](Action one) { return key_for(one) == key; });
  staked_ += costs(action);
  onlooker_.watch(action);
  if (action == Action::split) {
    const Face second = hands_[round.current()].back();
    hands_[round.current()].pop_back();
    hands_.insert(hands_.begin() + round.current() + 1, Faces{second});
  }
  return action;
}

bool Game::ask_insurance(const Round& round) {
  constexpr double kStake = 0.5;
  if (!can_add(kStake)) return false;
  const Option insure{"insure", key_for(kInsuranceLetter),
                      insurance_ev(experiment_.rules, onlooker_.unseen())};
  Dilemma dilemma{.situation = "insurance", .options = {{"not insure", 'n', 0}, insure}};
  std::ranges::stable_sort(dilemma.options, std::greater{}, &Option::ev);
  show_table(round);
  const bool taken = ask(dilemma, {}).key == insure.key;
  if (taken) staked_ += kStake;
  return taken;
}

Option Game::ask(const Dilemma& dilemma, const std::vector<Option>& dear) {
  if (hints_ == Hints::on) say("Hint", dilemma.hint());
  for (;;) {
    const std::string answer = keyboard_.ask(menu(dilemma.options) + ": ");
    const auto meant = [&](const Option& option) {
      return answer == std::string(1, option.key) || answer == option.name;
    };
    const auto chosen = std::ranges::find_if(dilemma.options, meant);
    if (chosen != dilemma.options.end()) {
      const std::string fault = coach_.judge(dilemma, *chosen, bet_, rounds_ + 1);
      if (!fault.empty() && hints_ != Hints::off) say("Mistake", fault);
      if (!fault.empty() && hints_ == Hints::mistakes) say("Hint", dilemma.hint());
      return *chosen;
    }
    if (const auto wanted = std::ranges::find_if(dear, meant); wanted != dear.end()) {
      print(fmt::format("  You cannot pay for that: to {} takes {} more.\n", wanted->name,
                        dollars(bet_)));
    } else if (answer == "?" || answer == "hint") {
      say("Hint", dilemma.hint());
    } else if (!show_count(answer)) {
      print("  Press one of the keys in brackets, ? for a hint, or q to leave.\n");
    }
  }
}

bool Game::show_count(const std::string& answer) const {
  if (answer != "c" && answer != "count") return false;
  const std::optional<ShoeCount>& count = watcher_.count();
  if (!count) {
    say("Count", "None is kept; start with --count.system hi-lo for one.");
    return true;
  }
  const bool balanced = experiment_.counter->system.balanced();
  const bool ramp = staked_ == 0 && experiment_.counter->bets != kFlatBets;
  say("Count",
      fmt::format(
          "running {:+g}{}, with {} unseen.{}", static_cast<double>(count->running()) / kHalves,
          balanced ? fmt::format(", true {:+}", count->value()) : "",
          counted(count->unseen(), "card"),
          ramp ? " The ramp bets " + dollars(watcher_.units() * experiment_.bet) + "." : ""));
  return true;
}

void Game::show_table(const Round& round) const {
  const Rules& rules = experiment_.rules;
  const auto cards = [](const Faces& faces, std::size_t hidden) {
    std::string text;
    for (std::size_t i = 0; i < faces.size(); ++i) {
      text += (i + hidden < faces.size() ? faces[i].text() : "??") + " ";
    }
    return text;
  };
  const auto total = [&](const Hand& hand) { return " (" + total_text(rules, hand) + ")"; };
  print("\n");
  say("Dealer",
      cards(dealers_, onlooker_.face_down()) + (round.over() ? total(round.dealer()) : ""));
  for (int number = 0; number < std::ssize(hands_); ++number) {
    std::string text = cards(hands_[number], 0);
    if (number <= round.current()) {
      const Hand& hand = round.hand(number);
      text +=
          total(hand) + (hand.doubled ? " doubled" : "") + (hand.surrendered ? " surrendered" : "");
    }
    const bool pointed = hands_.size() > 1 && number == round.current() && !round.over();
    say(hands_.size() == 1 ? "You" : fmt::format("Hand {}", number + 1),
        text + (pointed ? " <" : ""));
  }
}

bool Game::can_add(double bets) const { return tidy((staked_ + bets) * bet_) <= bankroll_; }

}  // namespace pitboss
