// A command's own flags take the same kinds of value as keys do.
#pragma once

#include <fmt/format.h>

#include <optional>
#include <string>

#include "apps/commands/context.hpp"
#include "apps/config/value_types.hpp"
#include "core/input_error.hpp"
#include "core/text/lines.hpp"

namespace pitboss {

// Nothing if the flag is not given. Throws InputError if its value is not of this type.
template <class T>
std::optional<T> flag_value(const Context& context, const std::string& flag,
                            const value_types::Type<T>& type) {
  if (!context.has(flag)) return std::nullopt;
  const std::string& text = context.text(flag);
  if (const std::optional<T> value = type.parse({.key = flag, .value = text})) return value;
  throw InputError(fmt::format("--{} {}: expected {}", flag, excerpt(text), type.expects));
}

}  // namespace pitboss
