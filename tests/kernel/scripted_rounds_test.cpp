// The rounds of tests/data/rounds.csv in the kernel. It takes no cards from outside, so each test
// looks for a session that happens to deal them.
#include <gtest/gtest.h>

#include <sstream>

#include "core/game/transcript.hpp"
#include "core/kernel/evaluator.hpp"
#include "core/random/shoe.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/reference.hpp"

namespace pitboss {
namespace {

Rules rules_of(const test::Record& row) {
  Rules rules = kCasinoRules;
  rules.shuffle = Shuffle::every_round;
  const std::string& flags = row.text("flags");
  if (flags == "--rules.soft17 hit") rules.soft17 = Soft17::hit;
  if (flags == "--rules.both-bust push") rules.both_bust = BothBust::push;
  if (flags == "--rules.hole-card none") rules.hole_card = HoleCard::none;
  if (flags == "--rules.hole-card original-bets") rules.hole_card = HoleCard::original_bets;
  return rules;
}

std::vector<Card> cards_of(const test::Record& row) {
  std::vector<Card> cards;
  std::istringstream words(row.text("cards"));
  for (char letter = 0; words >> letter;) {
    cards.push_back(letter == 'A'   ? Card::ace
                    : letter <= '9' ? card_with_pips(letter - '0')
                                    : Card::ten);
  }
  return cards;
}

// A chart that takes the row's actions.
Chart chart_of(const test::Record& row) {
  const Rules rules = rules_of(row);
  const std::vector<Card> cards = cards_of(row);
  Chart chart;
  std::size_t dealt = 0;
  std::size_t decided = 0;
  const auto learn = [&](const Round& round) {
    constexpr std::array kMeanings = {Code::stand, Code::hit, Code::double_or_hit, Code::split,
                                      Code::surrender_or_hit};
    const Row hand = row_for(round.hand(round.current()), round.allowed(rules));
    const std::size_t letter = std::string_view("SHDPR").find(row.text("actions").at(decided++));
    chart.at(hand, round.dealer().first) = kMeanings.at(letter);
    return decide(rules, chart, round);
  };
  play_round(rules, {learn, [](const Round&) { return false; }},
             [&](const Round&) { return cards.at(dealt++); });
  return chart;
}

bool deals(const DealPlan& plan, std::uint64_t session, const std::vector<Card>& cards) {
  Shoe shoe(plan, {{}, session, 0});
  return std::ranges::all_of(cards, [&](Card card) { return shoe.draw() == card; });
}

// The rarest rounds take billions of sessions to find, so theirs are written down.
std::uint64_t session_that_deals(const std::vector<Card>& cards) {
  constexpr std::array<std::uint64_t, 2> kRare = {88'263'588, 4'950'326'097};
  const DealPlan plan(kCasinoRules.decks);
  for (const std::uint64_t session : kRare) {
    if (deals(plan, session, cards)) return session;
  }
  for (std::uint64_t session = 0; session < 100'000'000; ++session) {
    if (deals(plan, session, cards)) return session;
  }
  throw std::runtime_error("no early session deals these cards");
}

class ScriptedRounds : public test::BackendTest {};

TEST_P(ScriptedRounds, PayTheirValues) {
  for (const test::Record& row : test::read_table("rounds.csv")) {
    const Chart chart = chart_of(row);
    const Job job{.rules = rules_of(row), .games = 1, .candidates = {&chart, 1}};
    const std::uint64_t session = session_that_deals(cards_of(row));
    const Tally tally = evaluate(GetParam(), job, {session, session + 1}).front();
    EXPECT_EQ(static_cast<double>(tally.batches.total(Tally::Batches::score)),
              row.number("net") * PointScale(job.rules).bet())
        << row.text("case");
  }
}

INSTANTIATE_TEST_SUITE_P(Backends, ScriptedRounds, testing::ValuesIn(built_backends()),
                         test::backend_name);

}  // namespace
}  // namespace pitboss
