// The plain engine's count, on scripted cards. Several tests pin faults of public programs.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <fstream>

#include "core/game/count_systems.hpp"
#include "core/game/index_file.hpp"
#include "core/game/ramp.hpp"
#include "core/game/transcript.hpp"
#include "core/input_error.hpp"
#include "core/kernel/evaluator.hpp"
#include "core/random/session_cards.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/random_games.hpp"
#include "tests/support/reference.hpp"

namespace pitboss {
namespace {

using enum Card;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr Row hard(int value) { return Row::of_total(hard_total(value)); }

Action play(const Hand& hand, Card upcard, int count,
            const std::vector<ListedIndex>& list = illustrious_18()) {
  return decide(kCasinoRules, test::published_chart("4to8deck_s17"), to_indices(list), hand,
                allowed_actions(kCasinoRules, hand, 1), upcard, count);
}

TEST(Count, KnowsThePublishedSystems) {
  for (const test::Record& row : test::read_table("count_tags.csv")) {
    const Tags tags = parse_system(row.text("system"));
    for (const Card card : kCards) {
      EXPECT_EQ(tags[column(card)], kHalves * row.number(std::string(name(card))));
    }
    EXPECT_EQ(parse_system(tags_text(tags)), tags);
  }
}

TEST(Count, FloorsTruncatesOrRounds) {
  const auto counts = [](int running, int unseen) {
    std::vector<int> all;
    for (const Rounding rounding : {Rounding::floor, Rounding::truncate, Rounding::round}) {
      all.push_back(CountingSystem{.rounding = rounding}.divide(kHalves * running, unseen));
    }
    return all;
  };
  EXPECT_THAT(counts(-1, 260), testing::ElementsAre(-1, 0, 0));
  EXPECT_THAT(counts(-3, 104), testing::ElementsAre(-2, -1, -1));
  EXPECT_THAT(counts(3, 104), testing::ElementsAre(1, 1, 2));
  EXPECT_THAT(counts(-4, 104), testing::ElementsAre(-2, -2, -2));
  EXPECT_THAT(counts(6, 105), testing::ElementsAre(2, 2, 3));
}

TEST(Count, JudgesTheDecksLeftWithATieUpwardsAndNeverZero) {
  const CountingSystem half{.decks_left = DecksLeft::half};
  const CountingSystem whole{.decks_left = DecksLeft::whole};
  EXPECT_EQ(half.divisor(38), 26);
  EXPECT_EQ(half.divisor(39), 52);
  EXPECT_EQ(half.divisor(5), 26);
  EXPECT_EQ(whole.divisor(77), 52);
  EXPECT_EQ(whole.divisor(78), 104);
  EXPECT_EQ(whole.divisor(1), 52);
}

TEST(Count, AnUnbalancedSystemGoesByItsRunningCount) {
  ShoeCount count({.tags = parse_system("KO")}, 6);
  EXPECT_EQ(count.value(), -20);
  count.see(seven);
  EXPECT_EQ(count.value(), -19);
  EXPECT_EQ(ShoeCount({.tags = parse_system("KO"), .start = 3}, 6).value(), 3);
}

TEST(Count, TheHoleCardIsUnseenUntilTheRoundEnds) {
  ShoeCount count({}, 1);
  Round round;
  for (const Card card : {five, four, six, ten}) {
    count_card(count, round, card);
    round.take(kCasinoRules, card);
  }
  EXPECT_EQ(count.running(), 3 * kHalves);
  EXPECT_EQ(count.unseen(), 49);
  count.end_round();
  EXPECT_EQ(count.running(), 2 * kHalves);
  EXPECT_EQ(count.unseen(), 48);
}

TEST(Indices, ApplyAtTheirCountAndNotOneBelow) {
  EXPECT_EQ(play(hand_of(ten, two), three, 2), Action::stand);
  EXPECT_EQ(play(hand_of(ten, two), three, 1), Action::hit);
  EXPECT_EQ(play(hand_of(ten, three), two, -1), Action::stand);
  EXPECT_EQ(play(hand_of(ten, three), two, -2), Action::hit);
  EXPECT_EQ(play(hand_of(ten, ten), six, 4), Action::split);
  EXPECT_EQ(play(hand_of(ten, ten), six, 3), Action::stand);
  EXPECT_EQ(play(hand_of(ten, five), ten, 0), Action::surrender);
  EXPECT_EQ(play(hand_of(ten, five), ten, -1), Action::hit);
}

TEST(Indices, StandingNeverOverridesASurrenderOrASplit) {
  EXPECT_EQ(play(hand_of(ten, six), ten, 2), Action::surrender);
  EXPECT_EQ(play(hand_of(ten, four, two), ten, 2), Action::stand);
  EXPECT_EQ(play(hand_of(ten, four, two), ten, -1), Action::hit);
  EXPECT_EQ(play(hand_of(eight, eight), ten, 2), Action::split);
}

TEST(Indices, APairThatIsNotSplitTakesThoseOfItsTotal) {
  EXPECT_EQ(play(hand_of(five, five), ten, 4), Action::double_down);
  EXPECT_EQ(play(hand_of(seven, seven), ten, 3), Action::surrender);
  const ListedIndex gives_up{Row::of_pair(eight), nine, Action::stand, 6, Action::split};
  const std::vector<ListedIndex> list = {gives_up, {hard(16), nine, Action::surrender, 9}};
  EXPECT_EQ(play(hand_of(eight, eight), nine, 5, list), Action::split);
  EXPECT_EQ(play(hand_of(eight, eight), nine, 6, list), Action::hit);
  EXPECT_EQ(play(hand_of(eight, eight), nine, 9, list), Action::surrender);
}

TEST(Indices, InsureSoftHandsAndNaturalsToo) {
  const auto half_bets = [](Card second, int count) {
    Round round;
    for (const Card card : {ace, ace, second, ten}) {
      advance(kCasinoRules, Chart(), to_indices(illustrious_18()), round, card, count);
    }
    return round.winnings(kCasinoRules).half_bets;
  };
  EXPECT_EQ(half_bets(six, 3), 0);
  EXPECT_EQ(half_bets(six, 2), -2);
  EXPECT_EQ(half_bets(ten, 3), 2);
}

TEST(Indices, KnowWhichCanNeverChangeAPlay) {
  const auto changes = [](const Rules& rules, const ListedIndex& index) {
    return changes_a_play(rules, test::published_chart("4to8deck_s17"), {{}, 6},
                          to_indices({index}), index);
  };
  Rules no_surrender = kCasinoRules;
  no_surrender.surrender = Surrender::none;
  EXPECT_TRUE(changes(kCasinoRules, {hard(14), ten, Action::surrender, 3}));
  EXPECT_FALSE(changes(no_surrender, {hard(14), ten, Action::surrender, 3}));
  EXPECT_FALSE(changes(kCasinoRules, {Row::of_pair(eight), ten, Action::stand, 0}));
  EXPECT_TRUE(changes(kCasinoRules, {hard(16), ten, Action::stand, 0}));
}

// Keeps its own count from the transcripts, in floating point, and bets before each deal.
std::int64_t hi_lo_score(const Job& job, std::uint64_t session) {
  const Rules& rules = job.rules;
  const DealPlan plan(rules.decks);
  SessionCards cards(plan, session_layout(rules, job.games), job.stream, session);
  const Watcher flat(rules, std::nullopt);
  std::int64_t score = 0;
  int running = 0;
  int left = rules.shoe_cards();
  while (cards.begin_round()) {
    const int units = std::clamp(static_cast<int>(std::floor(running * 52.0 / left)), 1, 8);
    const Transcript transcript =
        play_round(rules, flat.following(job.candidates[0]), [&](const Round&) {
          const Card card = cards.draw();
          running += card == ace || card == ten ? -1 : static_cast<int>(card <= six);
          --left;
          return card;
        });
    score += units * PointScale(rules).points(transcript.round.winnings(rules));
  }
  return score;
}

TEST(Count, TheKernelSizesEachBetBeforeTheDeal) {
  const Chart chart = test::published_chart("4to8deck_s17");
  const Bets bets = bets_of(parse_ramp("2:2,3:3,4:4,5:5,6:6,7:7,8:8"), {{}, 6});
  const Job job{.rules = kCasinoRules,
                .games = 1,
                .candidates = {&chart, 1},
                .counter = Counter{.bets = bets}};
  const Tally tally = evaluate(fastest_cpu_backend(), job, {0, kBatches}).front();
  for (int session = 0; session < kBatches; ++session) {
    EXPECT_EQ(static_cast<std::int64_t>(tally.batches.sums[Tally::Batches::score][session]),
              hi_lo_score(job, session));
  }
}

TEST(Ramp, SurvivesBeingWrittenDown) {
  for (int seed = 0; seed < 50; ++seed) {
    const Counter counter = test::RandomGames(seed).counter(6);
    const CountLevels levels(counter.system, 6);
    EXPECT_EQ(bets_of(parse_ramp(ramp_text(ramp_of(counter.bets, levels))), levels), counter.bets);
  }
}

Indices read(const std::string& text, const CountingSystem& system = {}) {
  return to_indices(parse_indices(text, "mine.csv", system, 6));
}

TEST(IndexFile, ReadsThePublishedListAsTheBuiltInOne) {
  std::ifstream in(test::data_path("hi_lo_indices.csv"));
  EXPECT_TRUE(read({std::istreambuf_iterator<char>(in), {}}) == to_indices(illustrious_18()));
}

TEST(IndexFile, ReadsWhatItWrites) {
  std::vector<ListedIndex> list = illustrious_18();
  list.push_back({Row::of_pair(eight), nine, Action::stand, 6, Action::split});
  list.push_back({Row::of_total(soft_total(18)), nine, Action::hit, -4});
  for (const KnownSystem& known : kKnownSystems) {
    const CountingSystem system{known.tags, Rounding::truncate, DecksLeft::half};
    EXPECT_TRUE(read(indices_csv(list, system, 6), system) == to_indices(list)) << known.name;
  }
}

TEST(IndexFile, ReadsItAsASpreadsheetSavesIt) {
  const CountingSystem halves{.tags = parse_system("halves")};
  const std::string saved =
      "\xEF\xBB\xBFMy "
      "indices;;;\r\nSystem;0,5;1;1;1,5;1;0,5;0;-0,5;-1;-1\r\nRounding;FLOOR;;\r\n;;;\r\n"
      "Index;Hand;Upcard;Action\r\n+3;;;Insurance\r\n\r\n 0 ;hard "
      "16;K;Stand\r\n4.0;\"T,T\";6;P\r\n";
  EXPECT_TRUE(read(saved, halves) == to_indices({{.hand = std::nullopt, .count = 3},
                                                 {hard(16), ten, Action::stand, 0},
                                                 {Row::of_pair(ten), six, Action::split, 4}}));
}

TEST(IndexFile, ARunningCountsIndicesKeepToTheirShoe) {
  const CountingSystem ko{.tags = parse_system("ko"), .start = 0};
  EXPECT_THAT([&] { read(indices_csv({}, ko, 2), ko); },
              ThrowsMessage<InputError>(HasSubstr("decks = 2, but this run has 6")));
}

TEST(IndexFile, NamesTheLineAndTheCauseOfAFault) {
  const std::string header = "hand,upcard,action,index\n";
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"H16,10,stand,0\n", "mine.csv: no header"},
           {"H16,10,stand,0\n" + header, "line 1: this index comes before the header"},
           {"rounding,round\n" + header, "line 1: these indices were made for rounding = round"},
           {"system,zen\n" + header, "system = zen, but this run has hi-lo"},
           {"System = Zen\n" + header, "system = zen"},
           {"count.decks left: half\n" + header, "decks-left = half"},
           {header + "H16,10,stand,0.5\n", "line 2: the index is '0.5'"},
           {header + "H16,10,stand,40\n", "from -31 to 31"},
           {header + "H16,10,stand\n", "the index is ''"},
           {header + "H16,1O,stand,0\n", "'1o' is no upcard"},
           {header + "H16,10,fold,0\n", "'fold' is no action"},
           {header + "H16,10,split,0\n", "H16 cannot split"},
           {header + "H16,10,stand,0\n16,T,hit,1\n",
            "line 3: 'H16 against 10: stand' already has"}}) {
    const std::string file = text;
    EXPECT_THAT([&] { read(file); }, ThrowsMessage<InputError>(HasSubstr(message)));
  }
}

}  // namespace
}  // namespace pitboss
