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

// A pipe cannot be read twice.
std::string contents_of_pipe(std::istream& pipe, const std::string& path) {
  constexpr std::size_t kMostBytes = 1 << 30;
  std::string text;
  std::string piece(1 << 16, '\0');
  while (pipe.read(piece.data(), std::ssize(piece)).gcount() > 0) {
    if (text.size() >= kMostBytes) {
      throw InputError(path + ": is a pipe of over 1 GiB; save it as a file, and name that");
    }
    text.append(piece, 0, pipe.gcount());
  }
  return text;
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
                  return Json::parse(text_of(outline_.entries.at(index)));
                }} {
  open();
  scan();
  check_format();
  findings_.entries = outline_.entries.size();
  blame([&] {
    load_config();
    findings_.effort = effort_in(findings_.fields);
  });
}

void SavedResult::blame(const std::function<void()>& work) const {
  try {
    work();
  } catch (const Json::exception& error) {
    refuse_damaged(json_fault(error));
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
  in_ = std::make_unique<std::istringstream>(contents_of_pipe(*file, path_));
}

// Keeps every field, with `results` emptied.
void SavedResult::scan() {
  const int first = in_->peek();
  if (first == 0xFF || first == 0xFE) {
    throw InputError(path_ + ": is UTF-16 text; save it as UTF-8, or write it with --json FILE");
  }
  in_->clear();
  try {
    outline_ = outline_of(*in_);
  } catch (const InputError& error) {
    throw InputError(fmt::format(
        "{}: is damaged, or is not a pitboss result ({}); give a file that --json wrote", path_,
        error.what()));
  }
  const Extent whole = outline_.whole;
  const Extent gap = outline_.results.value_or(Extent{whole.end, whole.end});
  std::string text = text_of({whole.begin, gap.begin});
  text += text_of({gap.end, whole.end});
  blame([&] { findings_.fields = Json::parse(text); });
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

std::string SavedResult::text_of(Extent extent) const {
  constexpr std::streamoff kShortSkip = 4096;  // a seek would throw the buffer away
  const auto [begin, end] = extent;
  in_->clear();
  if (position_ >= 0 && begin >= position_ && begin - position_ < kShortSkip) {
    in_->ignore(begin - position_);
  } else {
    in_->seekg(begin);
  }
  std::string text(end - begin, ' ');
  in_->read(text.data(), end - begin);
  position_ = end;
  return text;
}

void SavedResult::refuse_damaged(const std::string& cause) const {
  throw InputError(
      fmt::format("{}: is damaged ({}); run the command that made it again", path_, cause));
}

}  // namespace pitboss
