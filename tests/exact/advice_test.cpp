// Hints against the plain engine, played through every card that the player cannot rule out.
#include "core/exact/advice.hpp"

#include <gtest/gtest.h>

#include <map>
#include <random>

#include "core/exact/onlooker.hpp"
#include "core/exact/solver.hpp"
#include "tests/exact/small_games.hpp"
#include "tests/support/reference.hpp"

namespace pitboss {
namespace {

using enum Card;
using Values = std::map<Action, double>;

// One way that the round may really stand.
struct World {
  double chance = 1;
  Round round{};
  std::array<CardCounts, 2> shoes{};  // this one and the next

  int last_to_choose = kMaxHands;  // later hands stand

  CardCounts& shoe() { return shoes[UnseenCards::size(shoes[0]) > 0 ? 0 : 1]; }
};
using Worlds = std::vector<World>;

// Adds the world after this card, if it can come.
void deal(const Rules& rules, World world, Card card, Worlds& into) {
  CardCounts& shoe = world.shoe();
  if (shoe[column(card)] == 0) return;
  world.chance *= static_cast<double>(shoe[column(card)]) / UnseenCards::size(shoe);
  --shoe[column(card)];
  world.round.take(rules, card);
  if (world.round.awaits() == Round::Awaits::insurance) world.round.insure(rules, false);
  into.push_back(world);
}

Values action_values(const Rules& rules, const Worlds& worlds);

// Of the whole round, times the worlds' chance. The player cannot tell them apart.
double best_value(const Rules& rules, const Worlds& worlds) {
  double sum = 0;
  Worlds going_on;
  for (const World& world : worlds) {
    if (world.round.over()) {
      sum += world.chance * PointScale(rules).bets(world.round.winnings(rules));
    } else {
      going_on.push_back(world);
    }
  }
  if (going_on.empty()) return sum;
  if (const World& any = going_on.front(); any.round.awaits() == Round::Awaits::decision) {
    if (any.round.current() > any.last_to_choose) {
      for (World& world : going_on) world.round.act(rules, Action::stand);
      return sum + best_value(rules, going_on);
    }
    const Values values = action_values(rules, going_on);
    return sum + std::ranges::max_element(values, {}, &Values::value_type::second)->second;
  }
  for (const Card card : kCards) {
    Worlds next;
    for (const World& world : going_on) deal(rules, world, card, next);
    sum += best_value(rules, next);
  }
  return sum;
}

Values action_values(const Rules& rules, const Worlds& worlds) {
  Values values;
  for (const Action action : kActions) {
    if (!worlds.front().round.allowed(rules).has(action)) continue;
    Worlds next = worlds;
    for (World& world : next) world.round.act(rules, action);
    values[action] = best_value(rules, next);
  }
  return values;
}

// Follows a round both ways.
class Table {
 public:
  Table(const Rules& rules, const CardCounts& left) : rules_(rules), onlooker_(rules) {
    for (const Card card : kCards) {
      while (unseen().here()[column(card)] > left[column(card)]) onlooker_.watch(Round(), card);
    }
    worlds_ = {{.shoes = {unseen().here(), unseen().next()}}};
  }

  const Round& round() const { return worlds_.front().round; }
  const UnseenCards& unseen() const { return onlooker_.unseen(); }
  bool awaits(Round::Awaits what) const { return !worlds_.empty() && round().awaits() == what; }
  bool awaits_card() const {
    return awaits(Round::Awaits::opening_card) || awaits(Round::Awaits::player_card);
  }

  // A card that goes face down may be any, whatever is given.
  void give(Card given) {
    const Round now = round();
    const bool face_down =
        now.dealers_card() && (now.dealer().cards == 1 || rules_.upcard == Upcard::hidden);
    onlooker_.watch(now, given);
    Worlds next;
    for (const World& world : worlds_) {
      for (const Card card : kCards) {
        if (face_down || card == given) deal(rules_, world, card, next);
      }
    }
    worlds_ = next;
    std::erase_if(worlds_, [](const World& world) { return world.round.over(); });
  }
  void give(std::initializer_list<Card> cards) {
    for (const Card card : cards) give(card);
  }

  void act(Action action) {
    onlooker_.watch(action);
    for (World& world : worlds_) world.round.act(rules_, action);
    std::erase_if(worlds_, [](const World& world) { return world.round.over(); });
  }

  void make_later_hands_stand() {
    for (World& world : worlds_) world.last_to_choose = round().current();
  }

  Advice advice() const { return onlooker_.advise(round()); }

  // After a split the hint leaves out the other hands, which add the same to each action.
  void expect_true_advice(double within = 1e-12) const {
    double chance = 0;
    for (const World& world : worlds_) chance += world.chance;
    const Values truth = action_values(rules_, worlds_);
    Values advised;
    for (const auto [action, ev] : advice().choices) advised[action] = ev;
    ASSERT_EQ(advised.size(), truth.size());
    const double others =
        !round().hand(0).from_split ? 0 : truth.at(Action::stand) / chance - advised[Action::stand];
    for (const auto& [action, value] : truth) {
      EXPECT_NEAR(advised[action] + others, value / chance, within) << name(action);
    }
  }

 private:
  Rules rules_;
  Onlooker onlooker_;
  Worlds worlds_;
};

CardCounts counts(std::initializer_list<std::pair<Card, int>> cards) {
  CardCounts all{};
  for (const auto& [card, count] : cards) all[column(card)] = count;
  return all;
}

Card pick(std::mt19937& bits, const CardCounts& cards) {
  int place = static_cast<int>(bits() % UnseenCards::size(cards));
  for (const Card card : kCards) {
    if ((place -= cards[column(card)]) < 0) return card;
  }
  return ace;
}

Rules with_one_deck(Rules rules) {
  rules.decks = 1;
  return rules;
}

TEST(Advice, IsExactWhenTheShoeRunsOut) {
  int checked = 0;
  for (int seed = 0; seed < (test::long_checks() ? 3000 : 150); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 bits(seed);
    const Rules rules = with_one_deck(test::SmallGames(seed).rules());
    CardCounts left{};
    for (auto cards = 1 + bits() % 9; cards > 0; --cards) {
      std::uint8_t& count = left[column(pick(bits, UnseenCards(rules).here()))];
      count = std::min(count + 1, 4);
    }
    Table table(rules, left);
    while (table.awaits_card()) table.give(pick(bits, table.unseen().source()));
    if (!table.awaits(Round::Awaits::decision) || !table.advice().exact) continue;
    // Anything lower takes the plain engine too long.
    const bool quick = table.round().hand(0).total.hard_value() >= 15 &&
                       (rules.upcard == Upcard::shown || table.unseen().drawable() > 1);
    if (!quick) continue;
    table.expect_true_advice();
    ++checked;
  }
  EXPECT_GT(checked, 20);
}

TEST(Advice, CountsTheFinishedHandsOfASplit) {
  for (const HoleCard hole : {HoleCard::peek, HoleCard::none, HoleCard::original_bets}) {
    for (const bool first_busts : {false, true}) {
      Rules rules = with_one_deck(kCasinoRules);
      rules.hole_card = hole;
      Table table(rules, counts({{eight, 2}, {seven, 2}, {ten, 4}, {ace, 1}, {four, 1}}));
      table.give({eight, ten, eight});
      if (rules.has_hole_card()) table.give(ace);
      table.act(Action::split);
      table.give(seven);
      table.act(first_busts ? Action::hit : Action::stand);
      if (first_busts) table.give(ten);
      table.give(seven);
      EXPECT_TRUE(table.advice().exact);
      table.expect_true_advice();
    }
  }
}

// Hints assume that a waiting hand does not look at the others' draws, as one that always stands.
TEST(Advice, IsExactWhileAnotherHandWaits) {
  for (const HoleCard hole : {HoleCard::peek, HoleCard::none}) {
    Rules rules = kCasinoRules;
    rules.hole_card = hole;
    Table table(rules, counts({{eight, 4}, {four, 3}, {six, 3}, {ten, 14}, {ace, 2}}));
    table.give({eight, ten, eight});
    if (rules.has_hole_card()) table.give(ace);
    table.act(Action::split);
    table.give(four);
    table.make_later_hands_stand();
    EXPECT_TRUE(table.advice().exact);
    table.expect_true_advice();
  }
}

// Aces that may not hit always split again, so looking at the other hands gains nothing.
TEST(Advice, SharesTheSplitsThatAreLeftAmongTheHands) {
  for (const HoleCard hole : {HoleCard::peek, HoleCard::none, HoleCard::original_bets}) {
    Rules rules = kCasinoRules;
    rules.hole_card = hole;
    rules.resplit_aces = true;
    Table table(rules, counts({{nine, 5}, {ten, 14}, {ace, 7}}));
    table.give({ace, ten, ace});
    if (rules.has_hole_card()) table.give(nine);
    table.act(Action::split);
    table.give(ace);
    table.expect_true_advice();
  }
}

// Once the first hand is done, the second is like a new round with one hand fewer.
TEST(Advice, AgreesWithTheSolverOnResplitting) {
  for (const Upcard upcard : {Upcard::shown, Upcard::hidden}) {
    Rules rules = kCasinoRules;
    rules.decks = kInfiniteDecks;
    rules.upcard = upcard;
    rules.surrender = Surrender::none;
    Round round;
    for (const Card card : {eight, seven, eight, two}) round.take(rules, card);
    round.act(rules, Action::split);
    round.take(rules, ten);
    round.act(rules, Action::stand);
    round.take(rules, eight);
    const std::array held = {eight, eight};
    const Advice advice = advise(rules, round, 2, held, UnseenCards(rules));

    rules.max_hands = 3;
    const auto values = Solver(rules).action_values(
        held, upcard == Upcard::shown ? std::optional(seven) : std::nullopt);
    ASSERT_EQ(advice.choices.size(), values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
      EXPECT_EQ(advice.choices[i].action, values[i].action);
      EXPECT_NEAR(advice.choices[i].ev, values[i].ev, 1e-12);
    }
  }
}

TEST(Advice, EstimatesASplitThatMayEmptyTheShoe) {
  Rules rules = with_one_deck(kCasinoRules);
  rules.max_hands = 2;
  Table table(rules, counts({{nine, 3}, {ten, 5}, {seven, 1}, {eight, 1}}));
  table.give({nine, seven, nine, ten});
  EXPECT_FALSE(table.advice().exact);
  table.expect_true_advice(0.05);
}

TEST(Advice, InsuranceGoesByTheTensThatAreUnseen) {
  const Rules rules = with_one_deck(kCasinoRules);
  Table full(rules, UnseenCards(rules).here());
  full.give({two, ace, ten, two});
  EXPECT_NEAR(insurance_ev(rules, full.unseen()), 15.0 / 49 - 34.0 / 49 / 2, 1e-15);

  // The hole card is the last of its shoe, and the other ten went to the player.
  Table last(rules, counts({{ace, 1}, {ten, 1}, {five, 2}}));
  last.give({five, ace, ten, five});
  EXPECT_EQ(insurance_ev(rules, last.unseen()), -0.5);
}

TEST(Advice, UnseenCardsFollowARoundIntoTheNextShoe) {
  const Rules rules{.decks = 1};
  UnseenCards unseen = Table(rules, counts({{five, 1}, {six, 1}})).unseen();
  unseen.see(five);
  unseen.deal_face_down();
  unseen.see(ten);
  unseen.deal_face_down();
  unseen.end_round(std::array{six, ace});
  EXPECT_EQ(unseen.here(), (CardCounts{4, 4, 4, 4, 4, 4, 4, 4, 15, 3}));
  EXPECT_EQ(unseen.drawable(), 50);
}

}  // namespace
}  // namespace pitboss
