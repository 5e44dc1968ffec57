// For the files that declare keys.
#pragma once

#include "apps/config/keys.hpp"
#include "apps/config/value_types.hpp"
#include "core/input_error.hpp"

namespace pitboss::value_types {

// `field` finds the key's place in a Config, whose initial value there is the key's default.
template <class T, class Field>
Key key(std::string_view name, std::string_view help, Field field, const Type<T>& type) {
  const auto parse = [type](const Setting& setting) {
    if (const std::optional<T> value = type.parse(setting)) return *value;
    const bool list =
        setting.value.find('|') != std::string::npos && type.expects.find('|') == std::string::npos;
    throw InputError(fmt::format("{}: {}", list ? "give one value" : "expected", type.expects));
  };
  return {.name = name,
          .help = help,
          .expects = type.expects,
          .set =
              [=](Config& config, const Setting& setting) {
                try {
                  field(config) = parse(setting);
                } catch (const InputError& error) {
                  setting.refuse(error.what());
                }
              },
          .reset =
              [=](Config& config) {
                const Config defaults;
                field(config) = field(defaults);
              },
          .echo = [=](const Config& config) { return type.echo(field(config)); }};
}

#define FIELD(member) ([](auto& config) -> auto& { return config.member; })

std::vector<Key> count_keys();

}  // namespace pitboss::value_types
