# The presets are compiled in, so they work wherever the program is.
file(GLOB preset_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/configs/*.ini)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${preset_files})
set(presets "")
foreach(file IN LISTS preset_files)
  cmake_path(GET file STEM name)
  file(READ ${file} text)
  string(APPEND presets "{\"${name}\", R\"ini(${text})ini\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/presets.inc CONTENT "@presets@" @ONLY)

add_executable(pitboss
  command_line.cpp
  commands/bench.cpp
  commands/commands.cpp
  commands/context.cpp
  commands/replay.cpp
  commands/session.cpp
  commands/simulate.cpp
  commands/solve.cpp
  commands/sweep.cpp
  config/config.cpp
  config/ini.cpp
  config/keys.cpp
  config/presets.cpp
  config/strategies.cpp
  config/values.cpp
  files.cpp
  help.cpp
  main.cpp
  output/chart_grid.cpp
  output/csv.cpp
  output/histogram.cpp
  output/json.cpp
  output/numbers.cpp
  output/progress_line.cpp
  output/ranking.cpp
  output/rounds.cpp
  output/table.cpp
  output/words.cpp
  suggest.cpp
)
target_include_directories(pitboss PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_compile_definitions(pitboss PRIVATE PITBOSS_VERSION="${PROJECT_VERSION}")
target_link_libraries(pitboss PRIVATE
  pitboss_search Boost::program_options fmt::fmt nlohmann_json::nlohmann_json)
# No hot loop is here, and the first build is a wait.
target_compile_options(pitboss PRIVATE $<$<CONFIG:Release>:-O1>)
install(TARGETS pitboss)
