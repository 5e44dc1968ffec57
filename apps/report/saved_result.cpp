#include "apps/report/saved_result.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "apps/commands/commands.hpp"
#include "apps/config/keys.hpp"
#include "apps/output/json.hpp"
#include "core/input_error.hpp"
#include "core/text/lines.hpp"

namespace pitboss {
namespace {

// Far past what is written; copying or printing a value recurses.
constexpr int kMostDepth = 32;

// Without the library's "[json.exception.parse_error.101] ", or the text that it quotes.
std::string cause_of(const Json::exception& error) {
  std::string_view cause = error.what();
  cause.remove_prefix(cause.find("] ") + 2);
  return std::string(cause.substr(0, cause.find("; last read")));
}

Effort effort_in(const Json& fields) {
  const Json& run = fields.at("run");
  const auto* backend = std::ranges::find(kBackendNames, run.at("backend").get<std::string>());
  if (backend == kBackendNames.end()) throw InputError("run.backend is unknown");
  Effort effort;
  effort.resources.backend = static_cast<Backend>(backend - kBackendNames.begin());
  effort.resources.threads = run.at("threads");
  effort.seconds = run.at("seconds");
  effort.rounds = run.at("rounds");
  effort.ranks = run.at("ranks");
  effort.partial = fields.value("partial", false);
  return effort;
}

}  // namespace

SavedResult::SavedResult(std::string path)
    : path_(std::move(path)),
      findings_{.config = config_, .fields = {}, .entry = [this](std::size_t index) {
                  return entry(index);
                }} {
  open();
  scan();
  check_format();
  findings_.entries = extents_.size();
  blame([&] {
    load_config();
    findings_.effort = effort_in(findings_.fields);
  });
}

void SavedResult::blame(const std::function<void()>& work) const {
  try {
    work();
  } catch (const Json::exception& error) {
    refuse_damaged(cause_of(error));
  } catch (const InputError& error) {
    refuse_damaged(error.what());
  } catch (const std::logic_error&) {
    refuse_damaged("a value is missing or out of range");
  }
}

void SavedResult::open() {
  auto file =
      std::make_unique<std::ifstream>(path_ == "-" ? "/dev/stdin" : path_, std::ios::binary);
  file->peek();
  if (file->fail()) {
    throw InputError(fmt::format("cannot read {}: {}; give a file that --json wrote", path_,
                                 std::strerror(errno)));
  }
  file->clear();
  if (file->tellg() >= 0) {
    in_ = std::move(file);
    return;
  }
  // A pipe cannot be read twice.
  auto copy = std::make_unique<std::stringstream>();
  *copy << file->rdbuf();
  copy->clear();
  in_ = std::move(copy);
}

// Keeps every field but `results`, and notes where each entry of that lies.
void SavedResult::scan() {
  using Event = Json::parse_event_t;
  const int first = in_->peek();
  if (first == 0xFF || first == 0xFE) {
    throw InputError(path_ + ": is UTF-16 text; save it as UTF-8, or write it with --json FILE");
  }
  in_->clear();
  const auto here = [this] { return in_->rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in); };
  bool in_results = false;
  const auto keep = [&](int depth, Event event, const Json& value) {
    if (depth > kMostDepth) refuse_damaged("it is nested too deeply");
    if (depth == 1 && event == Event::key) in_results = value == "results";
    if (!in_results || depth < 2) return true;
    if (depth > 2) return false;
    if (event == Event::object_start) {
      extents_.push_back({here() - std::streamoff{1}, 0});
      return true;
    }
    if (event != Event::object_end) refuse_damaged("an entry of results is not an object");
    extents_.back().end = here();
    return false;
  };
  try {
    findings_.fields = Json::parse(*in_, keep);
  } catch (const Json::exception& error) {
    throw InputError(
        fmt::format("{}: is damaged, or is not JSON ({}); give a file that --json wrote", path_,
                    cause_of(error)));
  }
}

void SavedResult::check_format() const {
  const Json& fields = findings_.fields;
  if (!fields.contains("format") || !fields.at("format").is_number_unsigned() ||
      fields.at("format") == 0 || !fields.contains("command")) {
    throw InputError(path_ + ": is not a pitboss result; give a file that --json wrote");
  }
  const Command* command = find_command(plain_text(fields.at("command")));
  if (fields.at("format") > kResultFormat) {
    throw InputError(
        fmt::format("{}: is of format {}, and this pitboss reads format {}; upgrade it", path_,
                    plain_text(fields.at("format")), kResultFormat));
  }
  if (command == nullptr || command->tell == nullptr) {
    throw InputError(fmt::format("{}: '{}' is no command with results; check the file, or upgrade",
                                 path_, excerpt(plain_text(fields.at("command")))));
  }
  if (!fields.contains("results") || !fields.at("results").is_array()) {
    refuse_damaged("it has no list of results");
  }
}

// Keys that the file lacks keep their defaults, and keys that are unknown here are passed over.
void SavedResult::load_config() {
  findings_.fields.erase("results");
  const Json& saved = findings_.fields.at("config");
  if (!saved.contains("rules")) throw InputError("its config has no rules");
  for (const Key& key : keys()) {
    const Json value = saved.value(std::string(key.section()), Json::object())
                           .value(std::string(key.short_name()), Json());
    if (value.is_null()) continue;
    key.set(config_, {.key = std::string(key.name), .value = plain_text(value), .place = "config"});
  }
}

Json SavedResult::entry(std::size_t index) const {
  constexpr std::streamoff kShortSkip = 4096;  // a seek would throw the buffer away
  const auto [begin, end] = extents_.at(index);
  in_->clear();
  if (position_ >= 0 && begin >= position_ && begin - position_ < kShortSkip) {
    in_->ignore(begin - position_);
  } else {
    in_->seekg(begin);
  }
  std::string text(end - begin, ' ');
  in_->read(text.data(), end - begin);
  position_ = end;
  return Json::parse(text);
}

void SavedResult::refuse_damaged(const std::string& cause) const {
  throw InputError(
      fmt::format("{}: is damaged ({}); run the command that made it again", path_, cause));
}

}  // namespace pitboss
