# Every build of the tests compiles this, so that it keeps up with the readers. Only clang links it.
add_library(pitboss_fuzz_readers OBJECT readers.cpp json_mutator.cpp)
target_link_libraries(pitboss_fuzz_readers PUBLIC pitboss_apps)
target_compile_options(pitboss_fuzz_readers PRIVATE $<$<CONFIG:Release>:-O1>)

if(PITBOSS_FUZZ)
  add_executable(pitboss_fuzz)
  target_link_libraries(pitboss_fuzz PRIVATE pitboss_fuzz_readers)
  target_link_options(pitboss_fuzz PRIVATE -fsanitize=fuzzer)
endif()
