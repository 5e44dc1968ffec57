add_library(pitboss_core STATIC
  exact/all_bust.cpp
  exact/card_set.cpp
  exact/cell_tally.cpp
  exact/chart_search.cpp
  exact/column.cpp
  exact/composition.cpp
  exact/deal_odds.cpp
  exact/dealer_hands.cpp
  exact/optimal_play.cpp
  exact/seat.cpp
  exact/solver.cpp
  game/chart.cpp
  game/chart_gaps.cpp
  game/chart_reader.cpp
  game/chart_spelling.cpp
  game/chart_writer.cpp
  game/transcript.cpp
  kernel/backend.cpp
  kernel/evaluator.cpp
  kernel/reference.cpp
  kernel/scalar/portable.cpp
  kernel/steps/tables.cpp
  kernel/vector/kernel.cpp
  stats/estimate.cpp
  stats/histogram.cpp
  stats/jackknife.cpp
  text/fields.cpp
  text/lines.cpp
)
target_include_directories(pitboss_core PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(pitboss_core SYSTEM PUBLIC ${RANDOM123_INCLUDE_DIR})
target_link_libraries(pitboss_core PRIVATE Boost::headers fmt::fmt hwy::hwy TBB::tbb)

if(CMAKE_CUDA_COMPILER_LOADED)
  # The runtime is linked statically, so the program starts where there is no driver.
  target_sources(pitboss_core PRIVATE kernel/cuda/cuda.cu)
  target_compile_options(pitboss_core PRIVATE
    $<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr>
    $<$<AND:$<COMPILE_LANGUAGE:CUDA>,$<BOOL:${PITBOSS_WERROR}>>:--Werror=all-warnings>)
else()
  target_sources(pitboss_core PRIVATE kernel/cuda/no_cuda.cpp)
endif()

# g++ by default copies structs of vectors through memory in 16-byte pieces, which stalls the next
# wide load, and leaves the order of instructions to the processor. Together these cost a fifth.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  include(CheckCXXCompilerFlag)
  set(tuning --param=sra-max-scalarization-size-Ospeed=4096 -fschedule-insns -fsched-pressure)
  check_cxx_compiler_flag(-mmove-max=512 HAVE_MOVE_MAX)
  if(HAVE_MOVE_MAX)
    list(APPEND tuning -mmove-max=512 -mstore-max=512)
  endif()
endif()
# Highway's NEON types have constructors that can be inlined only into code for the same target.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  list(APPEND tuning -march=armv8-a+crypto -Wno-psabi)
endif()
set_source_files_properties(kernel/vector/kernel.cpp PROPERTIES COMPILE_OPTIONS "${tuning}")
