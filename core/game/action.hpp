#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace pitboss {

enum class Action : std::uint8_t { stand, hit, double_down, split, surrender };

inline constexpr std::array kActions = {Action::stand, Action::hit, Action::double_down,
                                        Action::split, Action::surrender};

constexpr std::string_view name(Action action) {
  constexpr std::array<std::string_view, kActions.size()> kNames = {"stand", "hit", "double",
                                                                    "split", "surrender"};
  return kNames[static_cast<int>(action)];
}

// A set of actions.
class Actions {
 public:
  constexpr Actions() = default;
  constexpr Actions(std::initializer_list<Action> actions) {
    for (const Action action : actions) bits_ |= bit(action);
  }

  constexpr bool has(Action action) const { return (bits_ & bit(action)) != 0; }
  constexpr void add_if(bool condition, Action action) { bits_ |= condition ? bit(action) : 0U; }
  constexpr void remove(Action action) { bits_ &= ~bit(action); }

  constexpr bool operator==(const Actions&) const = default;

 private:
  static constexpr unsigned bit(Action action) { return 1U << static_cast<unsigned>(action); }
  unsigned bits_ = 0;
};

}  // namespace pitboss
