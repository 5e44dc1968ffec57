file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX /search/mpi/)
add_library(pitboss_search STATIC ${sources})
find_package(Threads REQUIRED)
target_link_libraries(pitboss_search
  PUBLIC pitboss_core cereal::cereal
  PRIVATE Boost::headers fmt::fmt TBB::tbb Threads::Threads ${CMAKE_DL_LIBS})

# Only this module links MPI. The program loads it under a launcher, and otherwise does not need it.
option(PITBOSS_MPI "Build the module for clusters if MPI is found" ON)
if(PITBOSS_MPI AND NOT CMAKE_CROSSCOMPILING)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI COMPONENTS CXX)
endif()
if(MPI_CXX_FOUND)
  add_library(pitboss_mpi MODULE mpi/module.cpp)
  target_include_directories(pitboss_mpi PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(pitboss_mpi PRIVATE PITBOSS_VERSION="${PROJECT_VERSION}")
  target_link_libraries(pitboss_mpi PRIVATE MPI::MPI_CXX)
  set_target_properties(pitboss_mpi PROPERTIES
    PREFIX "" OUTPUT_NAME pitboss-mpi LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    INSTALL_RPATH_USE_LINK_PATH ON)
  # Whoever builds the program builds the module.
  add_dependencies(pitboss_search pitboss_mpi)
  install(TARGETS pitboss_mpi LIBRARY DESTINATION lib/pitboss)
endif()
