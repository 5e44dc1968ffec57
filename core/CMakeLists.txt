file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX /kernel/cuda/)
add_library(pitboss_core STATIC ${sources})
target_include_directories(pitboss_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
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
# wide load, leaves the order of instructions to the processor, and regroups XORs into longer
# chains. Together these cost a quarter.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  include(CheckCXXCompilerFlag)
  set(tuning --param=sra-max-scalarization-size-Ospeed=4096 -fschedule-insns -fsched-pressure
    -fno-tree-reassoc)
  check_cxx_compiler_flag(-mmove-max=512 HAVE_MOVE_MAX)
  if(HAVE_MOVE_MAX)
    list(APPEND tuning -mmove-max=512 -mstore-max=512 -mtune-ctrl=^inter_unit_moves_to_vec)
  endif()
endif()
# Highway's NEON types have constructors that can be inlined only into code for the same target.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  list(APPEND tuning -march=armv8-a+crypto -Wno-psabi)
endif()
set_source_files_properties(kernel/vector/kernel.cpp PROPERTIES COMPILE_OPTIONS "${tuning}")
