// libFuzzer's way in to the reader that PITBOSS_READER names. A reader may throw InputError;
// anything else is a fault. scripts/fuzz runs it, in a folder that it may write to.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "apps/checkpoint/identity.hpp"
#include "apps/commands/context.hpp"
#include "apps/config/contests.hpp"
#include "apps/config/count_loading.hpp"
#include "apps/config/tables.hpp"
#include "apps/config/values.hpp"
#include "core/game/chart_reader.hpp"
#include "core/game/chart_writer.hpp"
#include "core/game/count_systems.hpp"
#include "core/game/index_file.hpp"
#include "core/input_error.hpp"
#include "search/checksum.hpp"
#include "search/counting/index_search.hpp"
#include "search/measurement.hpp"
#include "search/series.hpp"
#include "tests/fuzz/json_mutator.hpp"

namespace pitboss {
namespace {

void no_note(const std::string& /*note*/) {}

Invocation invocation_of(std::string_view line) {
  return parse_command_line(split_trimmed(line, ' '));
}

void obey(const Invocation& invocation) {
  Context context(invocation);
  invocation.command->run(context);
}

void write_input(std::string_view bytes) { std::ofstream("input", std::ios::binary) << bytes; }

template <class Read>
void or_refuse(const Read& read) {
  try {
    read();
  } catch (const InputError&) {
    return;
  }
}

void read_config(std::string_view text) {
  write_input(text);
  Config config = load_config("input", {});
  identity_of("sweep", config);
  // The solver would take all the time, so there are few tables and others stand in for its chart.
  if (tables_of(config).size() > 2) return;
  auto& given = config.strategy;
  if (given.hard.empty() && given.soft.empty() && given.total.empty() && given.charts.empty()) {
    given.total = totals_from(17, 17);
  }
  for (ChartSource& chart : given.charts) {
    if (chart.path.empty()) chart.path = "chart.csv";
  }
  or_refuse([&] {
    Config table = tables_of(config).front();
    Solver solver(table.experiment.rules);
    with_its_count(table, load_strategy(table, solver, no_note), no_note);
  });
  load_contests(config, no_note);
}

// Whatever is accepted must survive being written and read again.
void read_chart(std::string_view text) {
  const Rules rules = text.size() % 2 == 0 ? kCasinoRules : Rules();
  const Chart chart = parse_chart(text, "input", rules).chart;
  try {
    if (parse_chart(to_csv(chart), "again", rules).chart == chart) return;
  } catch (const InputError& error) {
    throw std::logic_error(error.what());
  }
  throw std::logic_error("the chart has changed");
}

void read_indices(std::string_view text) {
  const CountingSystem system{text.size() % 4 == 0 ? parse_system("ko") : kHiLo};
  const std::vector<ListedIndex> list = parse_indices(text, "input", system, 6);
  try {
    const std::string written = indices_csv(list, system, 6);
    if (to_indices(parse_indices(written, "again", system, 6)) == to_indices(list)) return;
  } catch (const InputError& error) {
    throw std::logic_error(error.what());
  }
  throw std::logic_error("the indices have changed");
}

// As in tests/data/rounds.csv: a name, the cards and the actions. The name chooses the table.
void read_cards(std::string_view text) {
  static const std::array kTables = {
      invocation_of("replay casino --strategy.total 17 --csv /dev/null"),
      invocation_of("replay classroom --rules.decks 1"),
      invocation_of("replay european --strategy.total 15 --rules.decks infinite"),
      invocation_of("replay hi-lo --strategy.total 17 --rules.decks 1 --rules.penetration 1"),
      invocation_of("replay casino --strategy.total 21 --rules.shuffle every-round "
                    "--rules.resplit-aces yes --rules.surrender early")};
  std::vector<std::string> fields = split_trimmed(text, ',');
  fields.resize(3);
  Invocation invocation = kTables.at(fields[0].size() % kTables.size());
  invocation.flags["cards"] = fields[1];
  if (!fields[2].empty()) invocation.flags["actions"] = fields[2];
  obey(invocation);
}

// A command, and a way to make its search afresh.
struct Resumable {
  explicit Resumable(std::string_view line)
      : invocation(invocation_of(line)), config(load_config(invocation.config, invocation.keys)) {
    if (invocation.command->run == sweep) {
      load_contests(config, no_note);
    } else {
      if (invocation.command->run == indices) config.count.indices = {};
      Solver solver(config.experiment.rules);
      const Strategy strategy =
          with_its_count(config, load_strategy(config, solver, no_note), no_note);
      chart = chart_of(strategy);
      if (strategy.counter) config.experiment.counter = *strategy.counter;
    }
    identity = identity_of(invocation.command->name, config);
  }

  Invocation invocation;
  Config config;
  Chart chart;
  Identity identity;
};

// As if the run had been stopped as soon as it was resumed. False if it has no result.
bool resume(CheckpointReader& reader, Search& search) {
  reader.restore(search);
  const std::optional<Request> request = search.ask();
  if (!request) return true;
  search.progress(0.5);
  return search.cut_short(Bookmark(reader.bookmark()).take(*request).tallies);
}

void resume(CheckpointReader& reader, const Resumable& run) {
  Config config = run.config;
  if (run.invocation.command->run == sweep) {
    Series search(load_contests(config, no_note).searches);
    if (!resume(reader, search)) return;
    for (const Outcome& outcome : std::move(search).outcomes()) {
      for (const Placing& placing : outcome.ranking) chart_of(outcome.space[placing.candidate]);
    }
  } else if (run.invocation.command->run == simulate) {
    Measurement search(config.experiment, run.chart, config.run.sessions);
    if (resume(reader, search)) estimate(totals(search.tally()), config.experiment.stakes());
  } else {
    IndexSearch search(config.experiment, run.chart, config.run.sessions);
    if (resume(reader, search)) indices_csv(listed(search.found()), {}, 6);
  }
}

// Gives the body a true header, or nothing would get past the checksum.
std::string resealed(std::string_view file) {
  constexpr std::string_view kHeader = "pitboss checkpoint 1\n{:016} {:016x}\n";
  const std::size_t header_size = fmt::format(kHeader, 0, 0).size();
  if (file.size() < header_size || !file.starts_with("pitboss checkpoint 1\n"))
    return std::string(file);
  const std::string_view body = file.substr(header_size);
  Checksum checksum;
  checksum.add(body);
  return fmt::format(kHeader, body.size(), checksum.value()).append(body);
}

// The runs are those of tests/data/checkpoints.
void read_checkpoint(std::string_view file) {
  static const std::array kRuns = {
      Resumable("sweep textbook --search.hard 14..16 --search.soft 17..19 --run.sessions 60k"),
      Resumable("simulate casino --run.sessions 60k"),
      Resumable("sweep textbook --search.method race --run.sessions 15k"),
      Resumable("sweep evolve-thresholds --search.generations 4 --run.sessions 20k"),
      Resumable("simulate hi-lo --run.sessions 20k"),
      Resumable("sweep hi-lo --count.ramp best|2:4 --run.sessions 20k"),
      Resumable("sweep evolve-tags --rules.decks 1 --search.generations 2 --search.population 8 "
                "--run.sessions 20k"),
      Resumable("indices hi-lo --run.sessions 60 --session.games 2 --rules.max-hands 1 "
                "--rules.double none --rules.surrender none")};
  std::istringstream in(resealed(file));
  CheckpointReader reader(in);
  for (const Resumable& run : kRuns) {
    if (differences(reader.identity(), run.identity, "").empty()) return resume(reader, run);
  }
}

void read_result(std::string_view text) {
  static const Invocation kReport =
      invocation_of("report input --json /dev/null --csv /dev/null --html /dev/null");
  static const Invocation kRamp = invocation_of("ramp input --html /dev/null");
  write_input(text);
  or_refuse([] { obey(kReport); });
  if (text.find("count_table") != std::string_view::npos) obey(kRamp);
}

using Reader = void (*)(std::string_view);

Reader chosen_reader() {
  static const std::map<std::string_view, Reader> kReaders = {
      {"config", read_config}, {"chart", read_chart},           {"indices", read_indices},
      {"cards", read_cards},   {"checkpoint", read_checkpoint}, {"result", read_result}};
  const char* name = std::getenv("PITBOSS_READER");
  return kReaders.at(name != nullptr ? name : "config");
}

}  // namespace
}  // namespace pitboss

// NOLINTBEGIN(readability-identifier-naming): the names are libFuzzer's.
extern "C" {

std::size_t LLVMFuzzerMutate(char* bytes, std::size_t size, std::size_t most);

int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  pitboss::or_refuse([&] { pitboss::chosen_reader()({bytes, size}); });
  return 0;
}

std::size_t LLVMFuzzerCustomMutator(char* bytes, std::size_t size, std::size_t most,
                                    unsigned seed) {
  if (pitboss::chosen_reader() == pitboss::read_result && seed % 4 != 0) {
    const std::string json = pitboss::test::mutate_json({bytes, size}, seed / 4);
    if (!json.empty() && json.size() <= most) return json.copy(bytes, most);
  }
  return LLVMFuzzerMutate(bytes, size, most);
}
}
// NOLINTEND(readability-identifier-naming)
