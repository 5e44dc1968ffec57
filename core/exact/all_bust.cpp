#include "core/exact/all_bust.hpp"

#include <unordered_map>

namespace pitboss::exact {
namespace {

// The last hand's shoes are summed and not kept, which is about this many times cheaper.
constexpr double kLastHandDiscount = 30;

// What earlier hands have left. The counts are means once shoes have been pooled.
struct Shoe {
  double chance = 1;
  std::array<double, kRanks> left{};
  int size = 0;
  int taken_by_a_draw = 1;

  double chance_of(int rank) const { return left[rank] / size; }
  void draw(int rank) {
    chance *= chance_of(rank);
    left[rank] -= taken_by_a_draw;
    size -= taken_by_a_draw;
  }
};

// A hand that takes a card which may bust it.
struct Risk {
  std::vector<int> ranks_drawn;  // so far, after the pair's card
  std::vector<int> ranks_that_bust;
  double orders;
};

// What shoes must have in common to be summed as one, from finest to coarsest.
enum class Pooling : std::uint8_t { every_count, size_tens_and_aces, size };

class Shoes {
 public:
  explicit Shoes(Pooling pooling) : pooling_(pooling) {}

  Pooling pooling() const { return pooling_; }
  const std::vector<Shoe>& all() const { return shoes_; }

  void add(const Shoe& shoe) {
    if (shoe.chance <= 0) return;
    const auto [place, is_new] = places_.try_emplace(key(shoe), shoes_.size());
    if (is_new) return shoes_.push_back(shoe);
    Shoe& sum = shoes_[place->second];
    sum.chance += shoe.chance;
    if (pooling_ == Pooling::every_count) return;
    const double share = shoe.chance / sum.chance;
    for (int rank = 0; rank < kRanks; ++rank) {
      sum.left[rank] += share * (shoe.left[rank] - sum.left[rank]);
    }
  }

 private:
  // Six bits for each rank but the tens, which are implied by the size.
  std::uint64_t key(const Shoe& shoe) const {
    static_assert(kMaxDecks * copies_per_deck(Card::ace) < 64);
    auto bits = static_cast<std::uint64_t>(shoe.size);
    const auto count = [&](Card card) { return static_cast<unsigned>(shoe.left[column(card)]); };
    if (pooling_ == Pooling::size) return bits;
    if (pooling_ == Pooling::size_tens_and_aces) {
      return bits << 16U | count(Card::ten) << 8U | count(Card::ace);
    }
    for (const Card card : kCards) {
      if (card != Card::ten) bits = bits << 6U | count(card);
    }
    return bits;
  }

  Pooling pooling_;
  std::vector<Shoe> shoes_;
  std::unordered_map<std::uint64_t, std::size_t> places_;
};

Shoe after(Shoe shoe, const Risk& risk) {
  shoe.chance *= risk.orders;
  for (const int rank : risk.ranks_drawn) {
    shoe.draw(rank);
    // A pooled shoe may hold a fraction of a card, so a count can pass zero without meeting it.
    if (shoe.chance <= 0) return {.chance = 0, .size = 1};
  }
  return shoe;
}

void add_risks(const std::vector<Visit>& visits, Card pair, const Shoe& shoe,
               std::vector<Risk>& risks) {
  for (const Visit& visit : visits) {
    if (visit.action == Action::stand) continue;
    const CardSet& set = card_sets()[visit.id];
    Risk risk{{}, {}, visit.orders};
    for (int rank = 0; rank < kRanks; ++rank) {
      const int drawn = set.counts[rank] - (rank == column(pair) ? 1 : 0);
      risk.ranks_drawn.insert(risk.ranks_drawn.end(), drawn, rank);
      if (set.with[rank] == kBust) risk.ranks_that_bust.push_back(rank);
    }
    if (!risk.ranks_that_bust.empty() && after(shoe, risk).chance > 0) risks.push_back(risk);
  }
}

Shoes pooled_if_over(Shoes shoes, const std::vector<Risk>& risks, double most_draws) {
  double draws = 0;
  for (const Risk& risk : risks) draws += static_cast<double>(risk.ranks_that_bust.size());
  for (const Pooling coarser : {Pooling::size_tens_and_aces, Pooling::size}) {
    if (draws * static_cast<double>(shoes.all().size()) <= most_draws) break;
    if (coarser <= shoes.pooling()) continue;
    Shoes pooled(coarser);
    for (const Shoe& shoe : shoes.all()) pooled.add(shoe);
    shoes = std::move(pooled);
  }
  return shoes;
}

Shoes after_a_bust(const Shoes& shoes, const std::vector<Risk>& risks) {
  Shoes next(shoes.pooling());
  for (const Shoe& shoe : shoes.all()) {
    for (const Risk& risk : risks) {
      const Shoe at_risk = after(shoe, risk);
      for (const int rank : risk.ranks_that_bust) {
        Shoe bust = at_risk;
        bust.draw(rank);
        next.add(bust);
      }
    }
  }
  return next;
}

double chance_of_a_bust(const Shoes& shoes, const std::vector<Risk>& risks) {
  double chance = 0;
  for (const Shoe& shoe : shoes.all()) {
    for (const Risk& risk : risks) {
      const Shoe at_risk = after(shoe, risk);
      double cards = 0;
      for (const int rank : risk.ranks_that_bust) cards += at_risk.left[rank];
      chance += at_risk.chance * cards / at_risk.size;
    }
  }
  return chance;
}

}  // namespace

double chance_all_bust(const Rules& rules, const Composition& shoe, Card pair,
                       const SplitVisits& visits, double most_draws) {
  Shoe dealt{.size = shoe.size(), .taken_by_a_draw = shoe.taken_by_a_draw()};
  for (const Card card : kCards) dealt.left[column(card)] = shoe.count(card);
  for (const Card card : {pair, pair, Card::ace, Card::ten}) dealt.draw(column(card));
  dealt.chance = 1;

  double chance = 0;
  for (const SplitShape& shape : split_shapes(rules, pair)) {
    Shoe start = dealt;
    for (int hands = 2; hands < shape.hands; ++hands) start.draw(column(pair));
    std::vector<Risk> unpaired_risks;
    add_risks(visits.unpaired, pair, start, unpaired_risks);
    std::vector<Risk> all_risks = unpaired_risks;
    add_risks(visits.paired, pair, start, all_risks);

    Shoes shoes(Pooling::every_count);
    shoes.add(start);
    for (int hand = 1; hand <= shape.hands; ++hand) {
      const std::vector<Risk>& risks = hand <= shape.unpaired ? unpaired_risks : all_risks;
      if (hand < shape.hands) {
        shoes = after_a_bust(pooled_if_over(std::move(shoes), risks, most_draws), risks);
      } else {
        shoes = pooled_if_over(std::move(shoes), risks, most_draws * kLastHandDiscount);
        chance += shape.orders * chance_of_a_bust(shoes, risks);
      }
    }
  }
  return chance;
}

}  // namespace pitboss::exact
