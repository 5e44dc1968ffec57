#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <map>
#include <vector>

#include "core/kernel/vector/kernel.hpp"
#include "core/random/session_cards.hpp"
#include "tests/support/backends.hpp"

namespace pitboss {
namespace {

std::vector<Card> deal(const DealPlan& plan, const ShoeAddress& address) {
  Shoe shoe(plan, address);
  std::vector<Card> cards(plan.cards());
  for (Card& card : cards) card = shoe.draw();
  return cards;
}

// From Random123's kat_vectors.
TEST(Philox, GivesTheKnownAnswers) {
  EXPECT_EQ(philox({0, 0, 0, 0}, {0, 0}), (Block{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}));
  EXPECT_EQ(philox({~0U, ~0U, ~0U, ~0U}, {~0U, ~0U}),
            (Block{0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}));
  EXPECT_EQ(philox({0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}, {0xa4093822, 0x299f31d0}),
            (Block{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}));
}

TEST(Shoe, HoldsExactlyItsDecks) {
  for (int decks = 1; decks <= kMaxDecks; ++decks) {
    for (std::uint64_t session = 0; session < 50; ++session) {
      std::map<Card, int> counts;
      for (const Card card : deal(DealPlan(decks), {{}, session, 0})) ++counts[card];
      for (const Card card : kCards) ASSERT_EQ(counts[card], (card == Card::ten ? 16 : 4) * decks);
    }
  }
}

TEST(Shoe, EveryPartOfItsAddressChangesIt) {
  const DealPlan plan(1);
  const std::vector<Card> cards = deal(plan, {{1}, 0, 0});
  EXPECT_EQ(deal(plan, {{1}, 0, 0}), cards);
  for (const ShoeAddress& other : {ShoeAddress{{2}, 0, 0},
                                   {{1 + (1ULL << 32)}, 0, 0},
                                   {{1, Purpose::search}, 0, 0},
                                   {{1}, 1, 0},
                                   {{1}, 1ULL << 32, 0},
                                   {{1}, 0, 1}}) {
    EXPECT_NE(deal(plan, other), cards);
  }
}

// The words that give one outcome form a run. Every run must keep the same number.
TEST(DealPlan, EveryOutcomeHasTheSameNumberOfWords) {
  for (int decks = kInfiniteDecks; decks <= kMaxDecks; ++decks) {
    const DealPlan plan(decks);
    for (int number = 0; number < plan.draws(); ++number) {
      const Draw& draw = plan.draw(number);
      const auto first_word = [&](Int128 outcome) {
        return static_cast<std::uint64_t>(((outcome << 32) + draw.outcomes - 1) / draw.outcomes);
      };
      for (std::uint64_t outcome = 0; outcome < draw.outcomes; outcome += draw.outcomes / 97 + 1) {
        const std::uint64_t first = first_word(outcome);
        // Later words of a run leave more than `outcomes`, so only the first can be rejected.
        const std::uint64_t kept = first_word(outcome + 1) - first - (draw.accepts(first) ? 0 : 1);
        ASSERT_EQ(kept, (1ULL << 32) / draw.outcomes) << decks << " decks, draw " << number;
      }
    }
  }
}

// The sum over positions is a chi-square with nine degrees of freedom for each, or a little less.
TEST(Shoe, RanksAreUniformAtEveryPosition) {
  constexpr int kShoes = 40'000;
  for (const int decks : {kInfiniteDecks, 1, 2, 6, 8}) {
    const DealPlan plan(decks);
    std::vector<std::array<double, kRanks>> counts(plan.cards());
    for (std::uint64_t session = 0; session < kShoes; ++session) {
      Shoe shoe(plan, {{7}, session, 0});
      for (auto& at_position : counts) ++at_position[column(shoe.draw())];
    }
    double all = 0;
    for (const auto& at_position : counts) {
      double chi_square = 0;
      for (const Card card : kCards) {
        const double expected = kShoes * (card == Card::ten ? 4.0 : 1.0) / 13;
        chi_square += std::pow(at_position[column(card)] - expected, 2) / expected;
      }
      EXPECT_LT(chi_square, 50) << decks << " decks";  // exceeded once in ten million
      all += chi_square;
    }
    EXPECT_NEAR(all, 9.0 * plan.cards(), 4 * std::sqrt(18.0 * plan.cards())) << decks << " decks";
  }
}

TEST(Shoe, NeighbouringCardsPairAsOftenAsTheyShould) {
  constexpr int kShoes = 100'000;
  const DealPlan plan(1);
  std::array<double, kCardsPerDeck - 1> pairs{};
  for (std::uint64_t session = 0; session < kShoes; ++session) {
    const std::vector<Card> cards = deal(plan, {{3}, session, 0});
    for (std::size_t at = 0; at < pairs.size(); ++at)
      pairs[at] += cards[at] == cards[at + 1] ? 1 : 0;
  }
  const double chance = (9.0 * 4 * 3 + 16 * 15) / (52 * 51);
  for (const double count : pairs) {
    EXPECT_NEAR(count, kShoes * chance, 4 * std::sqrt(kShoes * chance * (1 - chance)));
  }
}

// The game of each round, when every round takes ten cards.
std::vector<int> games_of_rounds(const Rules& rules, int games) {
  const DealPlan plan(rules.decks);
  SessionCards cards(plan, session_layout(rules, games), {}, 0);
  std::vector<int> numbers;
  while (cards.begin_round()) {
    numbers.push_back(cards.game());
    for (int card = 0; card < 10; ++card) cards.draw();
  }
  return numbers;
}

TEST(SessionCards, AGameIsTheRoundsBegunInIt) {
  using Games = std::vector<int>;
  EXPECT_EQ(games_of_rounds({.decks = 1}, 2), (Games{0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1}));
  Rules cut{.decks = 1, .shuffle = Shuffle::cut_card, .penetration = {20, 52}};
  EXPECT_EQ(games_of_rounds(cut, 2), (Games{0, 0, 1, 1}));
  cut.penetration = {21, 52};
  EXPECT_EQ(games_of_rounds(cut, 2), (Games{0, 0, 0, 1, 1, 1}));
  EXPECT_EQ(games_of_rounds({.shuffle = Shuffle::every_round}, 3), (Games{0, 1, 2}));
  EXPECT_EQ(games_of_rounds({.decks = kInfiniteDecks}, 3), (Games{0, 1, 2}));
}

class VectorDealing : public test::BackendTest {
 protected:
  static constexpr ShoeAddress kFirst = {{0x123456789ABCDEF, Purpose::search}, 77ULL << 31, 5};
  static ShoeAddress address_of(int lane) {
    return {kFirst.stream, kFirst.session + lane, kFirst.shoe};
  }
};

TEST_P(VectorDealing, GeneratesWhatRandom123Does) {
  const VectorKernel& kernel = *vector_kernel(GetParam());
  std::vector<std::uint32_t> words(40 * kernel.lanes);
  kernel.generate(kFirst, words);
  for (int at = 0; at < static_cast<int>(words.size()); ++at) {
    const int word = at / kernel.lanes;
    const ShoeAddress address = address_of(at % kernel.lanes);
    ASSERT_EQ(words[at], philox(address.counter(word / 4), address.key())[word % 4]);
  }
}

TEST_P(VectorDealing, DealsWhatThePlainShoeDoes) {
  constexpr int kShoes = 30;  // enough for hundreds of rejected words
  const VectorKernel& kernel = *vector_kernel(GetParam());
  for (int decks = kInfiniteDecks; decks <= kMaxDecks; ++decks) {
    const DealPlan plan(decks);
    std::vector<Card> cards(kShoes * plan.cards() * kernel.lanes);
    kernel.deal(plan, kFirst, cards);
    for (int lane = 0; lane < kernel.lanes; ++lane) {
      std::size_t at = lane;
      for (ShoeAddress address = address_of(lane); at < cards.size(); ++address.shoe) {
        for (const Card card : deal(plan, address)) {
          ASSERT_EQ(cards[std::exchange(at, at + kernel.lanes)], card) << decks << " decks";
        }
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Backends, VectorDealing,
                         testing::ValuesIn(test::built_backends_but(
                             {Backend::reference, Backend::portable, Backend::cuda})),
                         test::backend_name);
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(VectorDealing);

}  // namespace
}  // namespace pitboss
