#include "core/game/hand.hpp"

#include <gtest/gtest.h>

#include "core/game/rules.hpp"

namespace pitboss {
namespace {

using enum Card;

TEST(Hand, AnAceIsElevenUntilThatWouldBust) {
  EXPECT_EQ(hand_of(ace, six).total, soft_total(17));
  EXPECT_EQ(hand_of(ace, ace).total, soft_total(12));
  EXPECT_EQ(hand_of(ace, six, ten).total, hard_total(17));
  EXPECT_EQ(hand_of(ten, ace, ace).total, hard_total(12));
  EXPECT_EQ(hand_of(five, six, ace).total, hard_total(12));
  EXPECT_TRUE(hand_of(ace, five, ten, six).total.bust());
}

TEST(Hand, OnlyTheFirstTwoCardsMakeANatural) {
  EXPECT_TRUE(is_natural({}, hand_of(ten, ace)));
  EXPECT_FALSE(is_natural({}, hand_of(five, five, ace)));
  EXPECT_FALSE(is_natural({}, split_hand(ace).plus(ten)));
  EXPECT_FALSE(is_natural({.blackjack = Blackjack::any_21}, hand_of(ten, ace)));
}

TEST(Hand, DoublingLimitsMeanHardTotalsAndBindAfterASplit) {
  const Rules rules{
      .doubling = Doubling::nine_to_eleven, .max_hands = 4, .double_after_split = true};
  EXPECT_TRUE(allowed_actions(rules, hand_of(four, five), 1).has(Action::double_down));
  EXPECT_FALSE(allowed_actions(rules, hand_of(ace, eight), 1).has(Action::double_down));
  EXPECT_FALSE(allowed_actions(rules, hand_of(two, three, four), 1).has(Action::double_down));
  EXPECT_TRUE(allowed_actions(rules, split_hand(eight).plus(two), 2).has(Action::double_down));
  EXPECT_FALSE(allowed_actions(rules, split_hand(six).plus(two), 2).has(Action::double_down));
}

TEST(Hand, SplitAcesHaveOnlyWhatTheirRulesGrant) {
  Rules rules{.doubling = Doubling::any, .max_hands = 4, .double_after_split = true};
  const Hand aces = split_hand(ace).plus(ace);
  EXPECT_EQ(allowed_actions(rules, aces, 2), Actions{Action::stand});
  rules.resplit_aces = true;
  EXPECT_EQ(allowed_actions(rules, aces, 3), (Actions{Action::stand, Action::split}));
  rules.hit_split_aces = true;
  EXPECT_EQ(allowed_actions(rules, aces, 4), (Actions{Action::stand, Action::hit}));
}

}  // namespace
}  // namespace pitboss
