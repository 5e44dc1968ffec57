// A tally is a series of integers. A sum's 64 batches are much alike, so each is given as its step
// from the one before. The integers are zigzag varints, and a zero is followed by the number of
// further zeros.
#include "search/packing.hpp"

#include <stdexcept>
#include <utility>

#include "core/kernel/job.hpp"
#include "search/soundness.hpp"

namespace pitboss {
namespace {

using Unsigned = unsigned __int128;

constexpr int kBitsPerByte = 7;
constexpr unsigned kMore = 1U << kBitsPerByte;
constexpr std::array kCountSums = {&CountSums::rounds, &CountSums::points,
                                   &CountSums::points_squared};

class Writer {
 public:
  void put(Int128 number) {
    if (number == 0) return static_cast<void>(++zeros_);
    end_zeros();
    put_varint(static_cast<Unsigned>(number) << 1 ^ static_cast<Unsigned>(number >> 127));
  }

  template <class SumOfBatch>
  void put_batches(SumOfBatch sum) {
    Int128 last = 0;
    for (int batch = 0; batch < kBatches; ++batch) {
      put(sum(batch) - last);
      last = sum(batch);
    }
  }

  std::string finish() && {
    end_zeros();
    bytes_.shrink_to_fit();
    return std::move(bytes_);
  }

 private:
  void end_zeros() {
    if (zeros_ == 0) return;
    put_varint(0);
    put_varint(std::exchange(zeros_, 0) - 1);
  }

  void put_varint(Unsigned bits) {
    for (; bits >= kMore; bits >>= kBitsPerByte) bytes_.push_back(static_cast<char>(bits | kMore));
    bytes_.push_back(static_cast<char>(bits));
  }

  std::string bytes_;
  std::uint64_t zeros_ = 0;  // not yet written
};

void require(bool sound) {
  if (!sound) throw std::invalid_argument("the bytes are not the tallies that were expected");
}

class Reader {
 public:
  explicit Reader(std::string_view bytes) : bytes_(bytes) {}

  bool at_end() const { return bytes_.empty() && zeros_ == 0; }

  Int128 get() {
    if (zeros_ > 0) {
      --zeros_;
      return 0;
    }
    const Unsigned bits = get_varint();
    if (bits == 0) zeros_ = static_cast<std::uint64_t>(get_varint());
    return static_cast<Int128>(bits >> 1 ^ -(bits & 1));
  }

  std::int64_t get_within(std::int64_t least, std::int64_t most) {
    const Int128 number = get();
    require(number >= least && number <= most);
    return static_cast<std::int64_t>(number);
  }

  template <class SumOfBatch>
  void add_batches(SumOfBatch sum) {
    Unsigned last = 0;  // so that damaged bytes wrap round, to be refused later
    for (int batch = 0; batch < kBatches; ++batch) sum(batch) += static_cast<Int128>(last += get());
  }

 private:
  Unsigned get_varint() {
    Unsigned bits = 0;
    for (int shift = 0;; shift += kBitsPerByte) {
      require(!bytes_.empty() && shift < 128);
      const auto byte = static_cast<unsigned char>(bytes_.front());
      bytes_.remove_prefix(1);
      bits |= Unsigned{byte % kMore} << shift;
      if (byte < kMore) return bits;
    }
  }

  std::string_view bytes_;
  std::uint64_t zeros_ = 0;  // still to give
};

void put_tally(Writer& writer, const Tally& tally) {
  // Naming every field makes a new one fail to compile.
  const auto& [batches, rounds, scores, by_count] = tally;
  for (const auto& sum : batches.sums) writer.put_batches([&](int batch) { return sum[batch]; });
  RoundSums<Int128>().combine(rounds, [&](Int128& /*ours*/, Int128 sum) { writer.put(sum); });

  writer.put(scores.lowest());
  writer.put(scores.highest() + 1);
  for (std::int64_t score = scores.lowest(); score <= scores.highest(); ++score) {
    writer.put(scores.count(score, score + 1));
  }

  writer.put(by_count.levels.size());
  for (const auto& level : by_count.levels) {
    for (const auto sum : kCountSums) {
      writer.put_batches([&](int batch) { return level[batch].*sum; });
    }
  }
}

void add_tally(Reader& reader, Tally& tally) {
  for (auto& sum : tally.batches.sums) {
    reader.add_batches([&](int batch) -> Int128& { return sum[batch]; });
  }
  tally.rounds.combine(RoundSums<int>(), [&](Int128& sum, int /*theirs*/) { sum += reader.get(); });

  const std::int64_t lowest = reader.get_within(-kMostScoreSteps, kMostScoreSteps);
  const std::int64_t end = reader.get_within(lowest, kMostScoreSteps + 1);
  for (std::int64_t score = lowest; score < end; ++score) {
    tally.scores.add(score, static_cast<std::uint64_t>(reader.get()));
  }

  const std::size_t count = reader.get_within(0, CountLevels::kCount);
  require(count == 0 || count == CountLevels::kCount);
  auto& levels = tally.by_count.levels;
  levels.resize(std::max(levels.size(), count));
  for (auto& level : std::span(levels).first(count)) {
    for (const auto sum : kCountSums) {
      reader.add_batches([&](int batch) -> Int128& { return level[batch].*sum; });
    }
  }
}

}  // namespace

std::string pack(std::span<const Tally> tallies) {
  Writer writer;
  for (const Tally& tally : tallies) put_tally(writer, tally);
  return std::move(writer).finish();
}

void add_packed(std::string_view bytes, std::span<Tally> tallies) {
  if (bytes.empty()) return;
  Reader reader(bytes);
  for (Tally& tally : tallies) add_tally(reader, tally);
  require(reader.at_end());
}

std::vector<Tally> unpack_checked(std::string_view bytes, std::size_t tallies) {
  std::vector<Tally> unpacked(tallies);
  add_packed(bytes, unpacked);
  for (const Tally& tally : unpacked) require(could_be_played(tally));
  return unpacked;
}

}  // namespace pitboss
