#include "apps/checkpoint/identity.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>
#include <set>

#include "apps/config/input_files.hpp"
#include "apps/config/keys.hpp"

namespace pitboss {
namespace {

bool matters(const Key& key, std::string_view command) {
  if (command == "simulate" && key.section() == "search") return false;
  return key.changes_results();
}

// Puts a checksum of its contents in place of each input file's name, wherever that is one of the
// alternatives in a value. So a run may be moved, but its charts may not be edited.
class InputFiles {
 public:
  explicit InputFiles(const Config& config) : checksums_(checksums_of_inputs()) {
    checksums_.erase(config.file);
  }

  std::string by_contents(const std::string& value) {
    std::string text = '|' + value + '|';
    for (const auto& [path, checksum] : checksums_) {
      const std::string name = '|' + path.string() + '|';
      for (; text.find(name) != std::string::npos; named_.insert(path)) {
        boost::replace_first(text, name, fmt::format("|file {:016x}|", checksum));
      }
    }
    return text.substr(1, text.size() - 2);
  }

  // Those that were read though no value names them.
  std::string others() const {
    std::multiset<std::uint64_t> sums;
    for (const auto& [path, checksum] : checksums_) {
      if (!named_.contains(path)) sums.insert(checksum);
    }
    return fmt::format("{:016x}", fmt::join(sums, " "));
  }

 private:
  std::map<std::filesystem::path, std::uint64_t> checksums_;
  std::set<std::filesystem::path> named_;
};

const Fact* find_fact(const Identity& identity, const std::string& name) {
  const auto found = std::ranges::find(identity, name, &Fact::name);
  return found == identity.end() ? nullptr : &*found;
}

std::string change_of(const Fact& saved, const Fact& now) {
  const auto names_file = [](const Fact& fact) {
    return ('|' + fact.value).find("|file ") != std::string::npos;
  };
  if (names_file(saved) && names_file(now)) return now.name + " has other contents than it had";
  const auto shown = [&](const Fact& fact) -> std::string {
    if (names_file(fact)) return "a file";
    return fact.value.empty() ? "not set" : fact.value;
  };
  return fmt::format("{} is {}, but was {}", now.name, shown(now), shown(saved));
}

}  // namespace

Identity identity_of(std::string_view command, const Config& config) {
  Identity identity = {{"the command", std::string(command)},
                       {"the version of the dealing", std::to_string(kStreamVersion)}};
  InputFiles files(config);
  const Config defaults;
  for (const Key& key : keys()) {
    if (!matters(key, command)) continue;
    const std::string name(key.name);
    const Json value = key.echo(config);
    identity.push_back({name, files.by_contents(plain_text(value)),
                        !config.given.contains(name) || value == key.echo(defaults)});
  }
  if (const std::string others = files.others(); !others.empty()) {
    identity.push_back({"an input", "file " + others});
  }
  return identity;
}

std::vector<std::string> differences(const Identity& saved, const Identity& now,
                                     std::string_view exempt) {
  std::vector<std::string> phrases;
  for (const Fact& fact : now) {
    const Fact* before = find_fact(saved, fact.name);
    if (fact.name == exempt ||
        (before == nullptr ? fact.is_default : before->value == fact.value)) {
      continue;
    }
    phrases.push_back(change_of(before == nullptr ? Fact() : *before, fact));
    // Another command's keys differ as a matter of course.
    if (&fact == &now.front()) return phrases;
  }
  for (const Fact& fact : saved) {
    if (fact.is_default || find_fact(now, fact.name) != nullptr) continue;
    phrases.push_back(change_of(fact, {fact.name, ""}));
  }
  return phrases;
}

}  // namespace pitboss
