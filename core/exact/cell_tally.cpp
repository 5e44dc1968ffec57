#include "core/exact/cell_tally.hpp"

#include <algorithm>
#include <iterator>

namespace pitboss::exact {

void CellTally::add(Actions allowed, double chance, const Gains& gains) {
  auto group = std::ranges::find(groups_, allowed, &Group::allowed);
  if (group == groups_.end()) group = groups_.insert(groups_.end(), {.allowed = allowed});
  group->chance += chance;
  for (std::size_t action = 0; action < gains.size(); ++action) {
    group->gains[action] += gains[action];
  }
}

double CellTally::gain(Code code) const {
  double sum = 0;
  for (const Group& group : groups_) {
    sum += group.gains[static_cast<int>(interpret(*rules_, code, group.allowed))];
  }
  return sum;
}

double CellTally::chance_of_difference(Code one, Code other) const {
  double sum = 0;
  for (const Group& group : groups_) {
    if (interpret(*rules_, one, group.allowed) != interpret(*rules_, other, group.allowed)) {
      sum += group.chance;
    }
  }
  return sum;
}

CellTally CellTally::for_second_letters() const {
  CellTally limited = *this;
  for (Group& group : limited.groups_) {
    group.allowed.remove(Action::double_down);
    group.allowed.remove(Action::surrender);
  }
  return limited;
}

std::vector<Code> codes_for(const Rules& rules, Row row) {
  const Actions allowed = allowed_actions(rules, row.opening_hand(), 1);
  std::vector<Code> codes = {Code::stand};
  const auto offer = [&](Action action, std::initializer_list<Code> offered) {
    if (allowed.has(action)) std::ranges::copy(offered, std::back_inserter(codes));
  };
  offer(Action::hit, {Code::hit});
  offer(Action::double_down, {Code::double_or_stand, Code::double_or_hit});
  offer(Action::split, {Code::split});
  offer(Action::surrender, {Code::surrender_or_stand, Code::surrender_or_hit});
  if (allowed.has(Action::split)) offer(Action::surrender, {Code::surrender_or_split});
  return codes;
}

bool are_rivals(const Rules& rules, Row row, Code one, Code other) {
  const auto differ = [&](Actions allowed) {
    return interpret(rules, one, allowed) != interpret(rules, other, allowed);
  };
  const auto is_plain = [](Code code) { return code == Code::hit || code == Code::stand; };
  if (!differ(allowed_actions(rules, row.opening_hand(), 1))) return false;
  return row.is_pair() || (is_plain(one) && is_plain(other)) ||
         !differ({Action::stand, Action::hit});
}

}  // namespace pitboss::exact
