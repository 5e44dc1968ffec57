file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX /search/mpi/)
add_library(pitboss_search STATIC ${sources})
find_package(Threads REQUIRED)
target_link_libraries(pitboss_search
  PUBLIC pitboss_core cereal::cereal
  PRIVATE Boost::headers fmt::fmt TBB::tbb Threads::Threads ${CMAKE_DL_LIBS})
