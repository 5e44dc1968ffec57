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

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(pitboss ${sources})
target_include_directories(pitboss PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_compile_definitions(pitboss PRIVATE PITBOSS_VERSION="${PROJECT_VERSION}")
target_link_libraries(pitboss PRIVATE
  pitboss_search Boost::program_options fmt::fmt nlohmann_json::nlohmann_json)
# No hot loop is here, and the first build is a wait.
target_compile_options(pitboss PRIVATE $<$<CONFIG:Release>:-O1>)
install(TARGETS pitboss)
