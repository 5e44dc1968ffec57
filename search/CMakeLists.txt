file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(pitboss_search STATIC ${sources})
target_link_libraries(pitboss_search PUBLIC pitboss_core cereal::cereal PRIVATE TBB::tbb)
