find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX /tests/fuzz/)
add_executable(pitboss_tests ${sources})
target_link_libraries(pitboss_tests PRIVATE
  pitboss_search fmt::fmt nlohmann_json::nlohmann_json GTest::gmock GTest::gtest_main)
add_dependencies(pitboss_tests pitboss)
target_compile_definitions(pitboss_tests PRIVATE
  PITBOSS_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
target_compile_options(pitboss_tests PRIVATE $<$<CONFIG:Release>:-O1>)
gtest_discover_tests(pitboss_tests DISCOVERY_MODE PRE_TEST)

# A sanitized library links only into a sanitized program.
if(NOT PITBOSS_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME Install.TheProgramAndTheExampleWork
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/check ${PROJECT_BINARY_DIR}
      -G ${CMAKE_GENERATOR} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
      "-DCMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH}" "-DCMAKE_EXE_LINKER_FLAGS=${CMAKE_EXE_LINKER_FLAGS}")
endif()
