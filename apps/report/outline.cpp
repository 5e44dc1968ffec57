#include "apps/report/outline.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <string_view>
#include <utility>

#include "apps/output/json_fwd.hpp"
#include "core/input_error.hpp"

namespace pitboss {
namespace {

// All are far past what is written. Copying or printing a value recurses, and adding a key to an
// object searches all its others.
constexpr std::size_t kMostDepth = 32;
constexpr int kMostKeys = 1000;
constexpr std::size_t kMostEntries = 2'000'000;
constexpr std::streamoff kMiB = 1 << 20;
constexpr std::streamoff kLargestFile = 4096 * kMiB;
constexpr std::streamoff kLargestPart = 64 * kMiB;

void require(bool sound, const char* fault) {
  if (!sound) throw InputError(fault);
}

class Surveyor final : public nlohmann::json_sax<Json> {
 public:
  explicit Surveyor(std::istream& in) : in_(*in.rdbuf()) {
    const std::streamoff begin = here();
    outline_.whole = {begin, in_.pubseekoff(0, std::ios::end, std::ios::in)};
    in_.pubseekpos(begin, std::ios::in);
    require(outline_.whole.size() <= kLargestFile, "it is over 4 GiB");
  }

  Outline finish() && {
    check_size(outline_.whole.end);
    return std::move(outline_);
  }

  bool null() override { return value(); }
  bool boolean(bool /*value*/) override { return value(); }
  bool number_integer(number_integer_t /*value*/) override { return value(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return value(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return value(); }
  bool string(string_t& /*value*/) override { return value(); }
  bool binary(binary_t& /*value*/) override { return value(); }

  bool key(string_t& name) override {
    require(++keys_.back() <= kMostKeys, "an object has over 1000 keys");
    if (keys_.size() == 1) after_results_key_ = name == "results";
    return true;
  }

  bool start_object(std::size_t /*size*/) override {
    if (!between_entries()) return value() && descend();
    require(outline_.entries.size() < kMostEntries, "it has over 2000000 entries");
    outline_.entries.push_back({here() - 1, 0});
    return descend();
  }

  bool end_object() override {
    keys_.pop_back();
    if (between_entries()) check_size(outline_.entries.back().end = here());
    return true;
  }

  bool start_array(std::size_t /*size*/) override {
    value();
    if (keys_.size() == 1 && after_results_key_) {
      require(!outline_.results, "it has two lists of results");
      outline_.results = {here(), 0};
      in_results_ = true;
    }
    return descend();
  }

  bool end_array() override {
    if (between_entries()) {
      outline_.results->end = here() - 1;
      in_results_ = false;
    }
    keys_.pop_back();
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    throw InputError("it is not JSON: " + json_fault(error));
  }

 private:
  std::streamoff here() const { return in_.pubseekoff(0, std::ios::cur, std::ios::in); }
  bool between_entries() const { return in_results_ && keys_.size() == 2; }

  bool descend() {
    keys_.push_back(0);
    require(keys_.size() <= kMostDepth, "it is nested too deeply, past 32 levels");
    return true;
  }

  bool value() {
    require(!between_entries(), "an entry of results is not an object");
    // Asking for the position is a system call.
    constexpr int kValuesBetweenChecks = 1 << 16;
    if (++values_ % kValuesBetweenChecks == 0) check_size(here());
    return true;
  }

  // Of what will be held in memory: one entry, or all that is not an entry.
  void check_size(std::streamoff now) const {
    if (in_results_) {
      require(now - outline_.entries.back().begin <= kLargestPart, "an entry is over 64 MiB");
    } else {
      const Extent before = {outline_.whole.begin, now};
      require(before.size() - outline_.results.value_or(Extent()).size() <= kLargestPart,
              "it has over 64 MiB besides its results");
    }
  }

  std::streambuf& in_;
  Outline outline_;
  std::vector<int> keys_;  // so far, in each object or list that is open
  std::int64_t values_ = 0;
  bool after_results_key_ = false;
  bool in_results_ = false;
};

}  // namespace

std::string json_fault(const std::exception& error) {
  std::string_view cause = error.what();
  cause.remove_prefix(cause.find("] ") + 2);
  constexpr std::size_t kLongest = 200;
  return std::string(cause.substr(0, std::min(cause.find("; last read"), kLongest)));
}

Outline outline_of(std::istream& in) {
  Surveyor surveyor(in);
  Json::sax_parse(in, &surveyor);
  return std::move(surveyor).finish();
}

}  // namespace pitboss
