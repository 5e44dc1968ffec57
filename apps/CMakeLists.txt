# Writes generated/OUTPUT, a list of {"name", "text"}, from pairs of a name and a file.
function(embed output)
  set(entries "")
  set(pairs ${ARGN})
  while(pairs)
    list(POP_FRONT pairs name file)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} text)
    string(APPEND entries "{\"${name}\", R\"embedded(${text})embedded\"},\n")
  endwhile()
  file(CONFIGURE OUTPUT generated/${output} CONTENT "@entries@" @ONLY)
endfunction()

# The presets and the page are compiled in, so they work wherever the program is.
file(GLOB preset_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/configs/*.ini)
foreach(file IN LISTS preset_files)
  cmake_path(GET file STEM name)
  list(APPEND presets ${name} ${file})
endforeach()
embed(presets.inc ${presets})

find_file(PITBOSS_CHART_JS NAMES chart.umd.min.js chart.umd.js chart.min.js REQUIRED
  PATHS /usr PATH_SUFFIXES share/javascript/chart.js NO_CMAKE_FIND_ROOT_PATH
  DOC "Chart.js 3 or 4 as one script, for --html (Debian's libjs-chart.js)")
foreach(name page.html page.css page.js plots.js)
  list(APPEND page_files ${name} ${CMAKE_CURRENT_SOURCE_DIR}/page/${name})
endforeach()
embed(page_files.inc ${page_files} chart.js ${PITBOSS_CHART_JS})
embed(completion.inc pitboss.bash ${CMAKE_CURRENT_SOURCE_DIR}/install/pitboss.bash)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX /apps/main.cpp$)
add_library(pitboss_apps STATIC ${sources})
target_include_directories(pitboss_apps PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_compile_definitions(pitboss_apps PRIVATE PITBOSS_VERSION="${PROJECT_VERSION}")
target_link_libraries(pitboss_apps
  PUBLIC pitboss_search fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE Boost::program_options)
# No hot loop is here, and the first build is a wait.
target_compile_options(pitboss_apps PRIVATE $<$<CONFIG:Release>:-O1>)

add_executable(pitboss main.cpp)
target_link_libraries(pitboss PRIVATE pitboss_apps)
