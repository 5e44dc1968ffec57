// Scripted rounds, for the rules that tests/data/rounds.csv leaves out.
#include <gtest/gtest.h>

#include <deque>

#include "core/game/thresholds.hpp"
#include "core/game/transcript.hpp"

namespace pitboss {
namespace {

using enum Card;
using enum Action;

// In bets. The round must use exactly these cards and actions.
double play(const Rules& rules, std::deque<Card> cards, std::deque<Action> actions,
            bool insure = false) {
  const auto next = [](auto& queue) {
    const auto front = queue.at(0);
    queue.pop_front();
    return front;
  };
  const Player player{.decide =
                          [&](const Round& round) {
                            EXPECT_TRUE(round.allowed(rules).has(actions.at(0)));
                            return next(actions);
                          },
                      .insures = [insure](const Round&) { return insure; }};
  const Transcript played = play_round(rules, player, [&](const Round&) { return next(cards); });
  EXPECT_TRUE(cards.empty() && actions.empty());
  return PointScale(rules).bets(played.round.winnings(rules));
}

template <class Value>
Rules casino_with(Value Rules::*rule, Value value) {
  Rules rules = kCasinoRules;
  rules.*rule = value;
  return rules;
}

TEST(Round, AnyPayoutIsExact) {
  EXPECT_EQ(play({.blackjack_pays = {6, 5}}, {ace, seven, ten, four}, {}), 1.2);
}

TEST(Round, TwentyOneStandsByItself) { EXPECT_EQ(play({}, {five, ten, six, ten, ten}, {hit}), 1); }

TEST(Round, UnderAnyTwentyOneNothingIsSettledEarly) {
  const Rules rules{.blackjack = Blackjack::any_21};
  EXPECT_EQ(play(rules, {ace, seven, ten, four, ten}, {}), 0);
  EXPECT_EQ(play(rules, {five, ace, six, ten, ten}, {hit}), 0);
  EXPECT_EQ(play(rules, {five, ten, six, ten, ten}, {hit}), 1.5);
}

TEST(Round, EarlySurrenderComesBeforeThePeek) {
  const Rules rules = casino_with(&Rules::surrender, Surrender::early);
  EXPECT_EQ(play(rules, {ten, ace, six, ten}, {surrender}), -0.5);
  EXPECT_EQ(play(rules, {five, ace, six, ten}, {double_down}), -1);
}

TEST(Round, SplittingStopsAtTheLimit) {
  const Rules rules = casino_with(&Rules::max_hands, 3);
  EXPECT_EQ(play(rules, {eight, ten, eight, seven, eight, eight, ten, ten},
                 {split, split, stand, stand, stand}),
            1);
}

TEST(Round, AcesResplitOnlyByTheirRule) {
  EXPECT_EQ(play(kCasinoRules, {ace, ten, ace, seven, ace, nine}, {split}), 0);
  EXPECT_EQ(play(casino_with(&Rules::resplit_aces, true),
                 {ace, ten, ace, seven, ace, nine, nine, nine}, {split, split}),
            3);
}

TEST(Round, WithNoHoleCardTheSecondCardIsDrawnOnlyWhenItMatters) {
  Rules rules = casino_with(&Rules::hole_card, HoleCard::none);
  EXPECT_EQ(play(rules, {ten, ten, six, ten}, {hit}), -1);
  EXPECT_EQ(play(rules, {ace, five, ten, four}, {}), 1.5);
  EXPECT_EQ(play(rules, {ten, ten, six, ace}, {surrender}), -1);
  EXPECT_EQ(play(rules, {ten, ten, six, two}, {surrender}), -0.5);
  EXPECT_EQ(play(rules, {five, ten, six, ten, ace}, {hit}), -1);
  rules.surrender = Surrender::early;
  EXPECT_EQ(play(rules, {ten, ten, six}, {surrender}), -0.5);
}

TEST(Round, OriginalBetsLeavesBustHandsLost) {
  const Rules rules = casino_with(&Rules::hole_card, HoleCard::original_bets);
  EXPECT_EQ(play(rules, {eight, ten, eight, ten, three, nine, ace}, {split, stand, double_down}),
            -1);
  EXPECT_EQ(play(rules, {eight, ten, eight, six, ten, three, nine, ace}, {split, hit, double_down}),
            -2);
}

TEST(Round, InsuranceStakesHalfAndPaysTwoToOne) {
  EXPECT_EQ(play(kCasinoRules, {ten, ace, nine, ten}, {}, true), 0);
  EXPECT_EQ(play(kCasinoRules, {ten, ace, nine, seven}, {stand}, true), 0.5);
  EXPECT_EQ(play(kCasinoRules, {ace, ace, ten, ten}, {}, true), 1);
  EXPECT_EQ(
      play(casino_with(&Rules::hole_card, HoleCard::none), {ten, ace, six, ten, ten}, {hit}, true),
      0);
}

TEST(Chart, ASecondLetterAppliesWhereTheFirstIsNotAllowed) {
  const Actions all = {stand, hit, double_down, split};
  const Rules no_das = casino_with(&Rules::double_after_split, false);
  EXPECT_EQ(interpret(kCasinoRules, Code::double_or_stand, {stand, hit}), stand);
  EXPECT_EQ(interpret(kCasinoRules, Code::surrender_or_split, all), split);
  EXPECT_EQ(interpret(kCasinoRules, Code::split_or_hit, all), split);
  EXPECT_EQ(interpret(no_das, Code::split_or_hit, all), hit);
  EXPECT_EQ(interpret(no_das, Code::split_or_double, all), double_down);
  EXPECT_EQ(interpret(no_das, Code::split_or_stand, all), stand);
}

TEST(Chart, UsesTheUpcardOnlyIfPlayDependsOnIt) {
  Chart chart = stand_on(17, 17).chart();
  chart.at(Row::of_total(hard_total(11)), six) = Code::double_or_hit;
  EXPECT_FALSE(uses_upcard({}, chart));
  EXPECT_TRUE(uses_upcard(kCasinoRules, chart));
}

}  // namespace
}  // namespace pitboss
