find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(pitboss_tests ${sources})
target_link_libraries(pitboss_tests PRIVATE pitboss_core fmt::fmt GTest::gmock GTest::gtest_main)
target_compile_definitions(pitboss_tests PRIVATE PITBOSS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
gtest_discover_tests(pitboss_tests DISCOVERY_MODE PRE_TEST)
